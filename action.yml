name: tooldocs
description: Report the findings that a change brings, and show what it does to the model's view of the tools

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
  fail-on:
    description: What fails the job. Any of warning, error and breaking, between commas or spaces
    default: warning
  only-changed:
    description: With false, older findings are reported too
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
      uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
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
        head=$(git rev-parse HEAD)
        is_shallow() { [[ $(git rev-parse --is-shallow-repository) == true ]]; }
        named() { git rev-parse --quiet --verify --end-of-options "$1^{commit}"; }
        fetch() { # Depth is only ever set on a clone that is shallow already.
          if ! is_shallow; then shift; fi
          git fetch --quiet --no-recurse-submodules "$@" ||
            echo "::warning::Could not fetch. Give actions/checkout 'fetch-depth: 0'." >&2
        }
        commit_of() { # Print the commit that a revision names, after fetching what that takes.
          local tip=${1%HEAD} found
          if [[ $tip == *... ]]; then tip=${tip%...}; else tip=$1; fi
          if [[ $tip =~ ^[0-9a-f]{40,64}$ && $tip == "$1" ]]; then
            named "$tip" > /dev/null || fetch --depth=1 origin "$tip"
          elif is_shallow || ! { named "$tip" || named "origin/$tip"; } > /dev/null; then
            fetch --unshallow --tags origin '+refs/heads/*:refs/remotes/origin/*'
          fi
          found=$(named "$tip" || named "origin/$tip") || return
          if [[ $tip == "$1" ]]; then echo "$found"; else git merge-base "$found" HEAD; fi
        }
        complete() { # Fetch what a partial clone lacks of a commit, and its submodules' commits.
          git diff --stat --ignore-submodules "$1" -- > /dev/null || true
          git ls-tree -rz --full-tree "$1" | while IFS=$' \t' read -r -d '' mode _ commit folder; do
            if [[ $mode == 160000 && -e $folder/.git ]]; then
              (cd "./$folder" && commit_of "$commit" > /dev/null && complete "$commit") < /dev/null || true
            fi
          done
        }
        stop() { echo "::error::$1"; exit 2; }

        not_the_change="The checkout does not hold the pull request. Run on pull_request, or check out its head."
        if [[ $GITHUB_EVENT_NAME == pull_request_target && $head == "$GITHUB_SHA" ]]; then stop "$not_the_change"; fi

        base=$head
        if [[ $SINCE ]]; then
          base=$(commit_of "$SINCE") || stop "The input 'since' names no revision that can be fetched."
        fi
        if [[ $base != "$head" ]]; then
          :
        elif [[ $GITHUB_REF == refs/pull/*/merge && $head == "$GITHUB_SHA" ]]; then
          # The base branch as it was merged. In a shallow clone, HEAD^ cannot name it.
          base=$(commit_of "$(git cat-file commit HEAD | sed -n '2s/^parent //p')") || stop "The base cannot be fetched."
        elif [[ $GITHUB_BASE_REF ]]; then
          base=$(commit_of "origin/$GITHUB_BASE_REF...") || stop "The base cannot be fetched."
          if [[ $base == "$head" ]]; then stop "$not_the_change"; fi
        elif [[ $BEFORE == *[!0]* ]] && found=$(commit_of "$BEFORE"); then
          base=$found
        elif [[ $BEFORE && $GITHUB_REF == refs/heads/* ]] && found=$(commit_of "origin/$DEFAULT_BRANCH..."); then
          base=$found # The first push of a branch, or a forced one whose earlier commit is gone.
        fi

        if [[ $base == "$head" ]]; then
          echo "::notice::There is no earlier revision to compare with, so every finding is reported."
        else
          cd "$(git rev-parse --show-toplevel)"
          complete "$base"
          echo "revision=$base" >> "$GITHUB_OUTPUT"
        fi

    - id: check
      name: Show what changed, and check it
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        TOOLDOCS: ${{ steps.install.outputs.command }}
        BASE: ${{ steps.base.outputs.revision }}
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
        FAIL_ON: ${{ inputs.fail-on }}
        ONLY_CHANGED: ${{ inputs.only-changed }}
        PYTHONUTF8: "1"
      run: |
        set -o noglob
        split() { # By lines if there are several, or if the one is a path. YAML's > ends with a newline.
          local text=${1%$'\n'}
          if [[ $text == *$'\n'* || -e $text ]]; then local IFS=$'\n'; fi
          for word in $text; do given+=("$word"); done
        }
        given=()
        split "$ARGS"
        split "${PATHS:-.}"

        level=--exit-zero breaking=
        FAIL_ON=${FAIL_ON:-warning}
        for word in ${FAIL_ON//,/ }; do
          case $word in
            warning) level=--fail-on=warning ;;
            error) if [[ $level == --exit-zero ]]; then level=--fail-on=error; fi ;;
            breaking) breaking=1 ;;
            *) echo "::error::The input 'fail-on' takes warning, error and breaking."; exit 2 ;;
          esac
        done

        # GitHub drops a summary that is over 1 MiB.
        summarise() { { printf '### %s\n\n' "$1"; head -c 500000 "$2"; printf '\n\n'; } >> "$GITHUB_STEP_SUMMARY"; }
        compared=0 checked=0 printed=$RUNNER_TEMP/tooldocs.txt page=$RUNNER_TEMP/tooldocs.md
        if [[ $BASE ]]; then
          "$TOOLDOCS" diff "--since=$BASE" --fail-on=breaking --format=markdown "${given[@]}" > "$page" || compared=$?
          summarise "What the model is told about the tools" "$page"
          if [[ ! $breaking ]]; then
            compared=0
          elif ((compared == 1)); then
            echo "::error title=Breaking change::A change to the tools breaks callers, or may. The job summary has it."
          fi
          if [[ $ONLY_CHANGED != false ]]; then given=("--since=$BASE" "${given[@]}"); fi
        fi
        "$TOOLDOCS" check --format=github "$level" "${given[@]}" | tee "$printed" || checked=$?
        if [[ -s $printed ]]; then
          # GitHub shows only ten annotations of each level. Indented, the text stays text.
          sed -E 's/^::([a-z]+) [^:]*::/    \1: /; s/%25/%/g' "$printed" > "$page"
          summarise Findings "$page"
        fi
        exit $((checked > compared ? checked : compared))
