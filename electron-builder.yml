# `npm run dist` builds the installer of the system that it runs on, since npm installs only that system's SQLite.
appId: org.handbox.workbench
productName: Handbox
icon: resources/icon.png
publish: null

# Native modules, worker threads and the sample are opened by path, so nothing is packed into an archive.
asar: false
# The native modules are prebuilt for Node-API, which Electron shares with Node.
npmRebuild: false
electronLanguages: [en, en-US]
files:
  - out
  - resources
  - LICENSE
  - '!node_modules/onnxruntime-node/bin/*/!(${platform}){,/**}'
  - '!node_modules/onnxruntime-node/bin/*/*/!(${arch}){,/**}'
  - '!node_modules/onnxruntime-node/bin/**/libonnxruntime_providers_*'
  - '!node_modules/@napi-rs/*-musl{,/**}'
  - '!node_modules/bare-*/prebuilds{,/**}'
  - '!**/*.map'

electronFuses:
  # Jobs run on Electron's binary as Node.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  # Changing a fuse breaks Electron's signature, without which Apple silicon refuses to run it.
  resetAdHocDarwinSignature: true

linux:
  target: AppImage
  category: Science
appImage:
  # The default would turn Chromium's sandbox off.
  executableArgs: []

mac:
  # ONNX Runtime has no build for Intel Macs.
  target: { target: dmg, arch: arm64 }
  category: public.app-category.developer-tools

win:
  target: nsis
nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
