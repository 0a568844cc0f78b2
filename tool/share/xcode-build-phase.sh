#!/bin/sh
# Paste into a Run Script build phase. Errors fail the build; warnings do not.
PATH="$PATH:/opt/homebrew/bin:/usr/local/bin"
if ! command -v objc-layout >/dev/null; then
  echo "warning: objc-layout is not installed, so class layouts were not checked"
  exit 0
fi
cd "$SRCROOT" || exit
if [ -d "$PROJECT_FILE_PATH" ]; then
  set -- "$PROJECT_FILE_PATH" --xcode-target "$TARGET_NAME" --configuration "$CONFIGURATION" --
else
  set -- . --
fi
# xcodebuild's command line can define macros that the project does not.
# xargs splits them as Xcode does, and runs nothing that they hold.
while IFS= read -r macro; do
  [ -z "$macro" ] || set -- "$@" "-D$macro"
done <<EOF
$(printf '%s\n' "$GCC_PREPROCESSOR_DEFINITIONS" | xargs printf '%s\n')
EOF
objc-layout check --format xcode --fail-on error --sdk "$SDKROOT" \
  --target "${ARCHS%% *}-apple-$LLVM_TARGET_TRIPLE_OS_VERSION$LLVM_TARGET_TRIPLE_SUFFIX" \
  --cache-dir "$DERIVED_FILE_DIR/objc-layout" "$@"
