name: objc-layout check
description: Checks what Objective-C classes allocate, with annotations, a job summary and SARIF.

inputs:
  arguments:
    description: The inputs and options of `objc-layout check`. Quotes group words.
    default: ""
  program:
    description: The path of an installed objc-layout. Without it the action fetches the release, or else builds one and caches it.
    default: ""
  upload-sarif:
    description: Whether to send the findings to code scanning, which needs security-events write permission.
    default: "false"

outputs:
  sarif:
    description: The path of the SARIF file.
    value: ${{ steps.check.outputs.sarif }}
  status:
    description: 0 if the check passed, 1 for findings, 2 if an input could not be read.
    value: ${{ steps.check.outputs.status }}

# Caches are saved by their own steps, so that a failing check saves them too.
runs:
  using: composite
  steps:
    - id: release
      if: inputs.program == ''
      shell: bash
      env:
        REPOSITORY: ${{ github.action_repository }}
      run: |
        if ! bash "$GITHUB_ACTION_PATH/program.sh" fetch "$RUNNER_TEMP/objc-layout"; then
          echo "::notice::No released objc-layout fits this ref and runner, so it is built once and cached."
          echo "key=$(bash "$GITHUB_ACTION_PATH/program.sh" key)" >>"$GITHUB_OUTPUT"
        fi

    - id: built
      if: steps.release.outputs.key != ''
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/objc-layout/bin
        key: ${{ steps.release.outputs.key }}

    - if: steps.release.outputs.key != '' && steps.built.outputs.cache-hit != 'true'
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH/../../.."
        ./dev install "$RUNNER_TEMP/objc-layout"

    - if: steps.release.outputs.key != '' && steps.built.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/objc-layout/bin
        key: ${{ steps.release.outputs.key }}

    - id: facts
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/objc-layout/cache
        key: objc-layout-facts-${{ runner.os }}-${{ github.job }}-${{ github.sha }}
        restore-keys: objc-layout-facts-${{ runner.os }}-${{ github.job }}-

    - id: check
      shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        PROGRAM: ${{ inputs.program }}
      run: bash "$GITHUB_ACTION_PATH/check.sh"

    - if: steps.facts.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/objc-layout/cache
        key: ${{ steps.facts.outputs.cache-primary-key }}

    - if: inputs.upload-sarif == 'true' && steps.check.outputs.sarif != ''
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.check.outputs.sarif }}
        category: objc-layout

    - shell: bash
      env:
        STATUS: ${{ steps.check.outputs.status }}
      run: exit "$STATUS"
