# A change to a header can resize any class, so the hooks look at the whole
# project; the cache keeps that quick.
- id: objc-layout
  name: objc-layout check
  description: Checks what Objective-C classes allocate. Needs objc-layout on the PATH.
  language: system
  entry: objc-layout check
  files: '\.(h|m|mm|pch)$|(^|/)\.objc-layout\.yml$'
  pass_filenames: false
- id: objc-layout-fix
  name: objc-layout fix
  description: Reorders ivars where that lowers the allocation. Needs objc-layout on the PATH.
  language: system
  entry: objc-layout fix --write
  files: '\.(h|m|mm)$'
  pass_filenames: false
