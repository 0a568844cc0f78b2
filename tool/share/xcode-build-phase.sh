#!/bin/sh
# Paste into a Run Script build phase. Errors fail the build; warnings do not.
PATH="$PATH:/opt/homebrew/bin:/usr/local/bin"
if ! command -v objc-layout >/dev/null; then
  echo "warning: objc-layout is not installed, so class layouts were not checked"
  exit 0
fi
cd "$SRCROOT" || exit
objc-layout check --format xcode --fail-on error --sdk "$SDKROOT" \
  --target "${ARCHS%% *}-apple-$LLVM_TARGET_TRIPLE_OS_VERSION$LLVM_TARGET_TRIPLE_SUFFIX" \
  --cache-dir "$DERIVED_FILE_DIR/objc-layout" .
