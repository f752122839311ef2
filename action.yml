name: tooldocs
description: Check the tools that a change adds or edits, and show what it does to the model's view

inputs:
  paths:
    description: Files and folders, between spaces or one to a line
    default: .
  args:
    description: More of flake8's options, such as --extend-ignore=TD401
    default: ""
  since:
    description: The revision to compare with, if not the one that the change starts from
    default: ""
  only-changed:
    description: With false, findings on unchanged tools are reported too
    default: "true"
  working-directory:
    description: The folder that holds the project's configuration
    default: .
  python-version:
    description: A Python that can parse the project
    default: "3.13"

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: install
      name: Install flake8-tooldocs
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # An environment of its own leaves the job's packages as they are.
        "$PYTHON" -m venv "$RUNNER_TEMP/tooldocs"
        scripts=$RUNNER_TEMP/tooldocs/bin
        if [[ $RUNNER_OS == Windows ]]; then scripts=$RUNNER_TEMP/tooldocs/Scripts; fi
        "$scripts/python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "command=$scripts/tooldocs" >> "$GITHUB_OUTPUT"

    - id: base
      name: Find the revision that the change starts from
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        SINCE: ${{ inputs.since }}
        BEFORE: ${{ github.event.merge_group.base_sha || github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        shallow=$(git rev-parse --is-shallow-repository)
        has() { git rev-parse --quiet --verify --end-of-options "${1%...}^{commit}" > /dev/null; }
        fetch() { # Depth is only ever set on a clone that is shallow already.
          if [[ $shallow != true ]]; then shift; fi
          git fetch --quiet "$@" || echo "::warning::Could not fetch. Give actions/checkout 'fetch-depth: 0'."
        }
        fetch_history() { fetch --unshallow --tags origin '+refs/heads/*:refs/remotes/origin/*'; }

        if [[ $SINCE ]]; then
          base=$SINCE
        elif [[ $GITHUB_REF == refs/pull/*/merge && $(git rev-parse HEAD) == "$GITHUB_SHA" ]]; then
          # The base branch as it was merged. In a shallow clone, HEAD^ cannot name it.
          base=$(git cat-file commit HEAD | sed -n '2s/^parent //p')
        elif [[ $GITHUB_BASE_REF ]]; then
          base=origin/$GITHUB_BASE_REF...
        elif [[ $BEFORE == *[!0]* ]]; then
          base=$BEFORE
        elif [[ $BEFORE && $GITHUB_REF == refs/heads/* && $GITHUB_REF_NAME != "$DEFAULT_BRANCH" ]]; then
          base=origin/$DEFAULT_BRANCH... # The first push of a branch.
        else
          exit 0 # No change is at hand, so every tool is checked.
        fi

        if [[ $base =~ ^[0-9a-f]{40,64}$ ]]; then
          has "$base" || fetch --depth=1 origin "$base"
        elif [[ $shallow == true ]] || ! has "$base"; then
          fetch_history
        fi
        echo "revision=${base%%[[:cntrl:]]*}" >> "$GITHUB_OUTPUT"

    - id: check
      name: Show what changed, and check it
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        TOOLDOCS: ${{ steps.install.outputs.command }}
        BASE: ${{ steps.base.outputs.revision }}
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        ONLY_CHANGED: ${{ inputs.only-changed }}
        PYTHONUTF8: "1"
      run: |
        set -o noglob
        split() { if [[ $1 == *$'\n'* ]]; then local IFS=$'\n'; fi; for word in $1; do given+=("$word"); done; }
        given=()
        split "$ARGS"
        split "${PATHS:-.}"

        if [[ $BASE ]]; then
          # A difference is no failure, and what cannot be read fails the check below.
          "$TOOLDOCS" diff "--since=$BASE" --format=markdown "${given[@]}" > "$RUNNER_TEMP/tooldocs.md" || true
          # GitHub drops a summary that is over 1 MiB.
          { echo "### What the model is told about the tools"; echo; head -c 1000000 "$RUNNER_TEMP/tooldocs.md"; } >> "$GITHUB_STEP_SUMMARY"
          if [[ $ONLY_CHANGED != false ]]; then given=("--since=$BASE" "${given[@]}"); fi
        fi
        "$TOOLDOCS" check --format=github "${given[@]}"
