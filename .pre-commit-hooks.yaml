- id: tooldocs
  name: tooldocs
  description: Check what a language model is told about your tools.
  entry: tooldocs check
  language: python
  types_or: [python, jupyter]
  require_serial: true
