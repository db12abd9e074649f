name: Installers

on:
  push:
    tags: ["v*"]
  pull_request:
    paths:
      [package.json, package-lock.json, electron-builder.yml, electron.vite.config.ts, .github/workflows/installers.yml]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest, ubuntu-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm run package -- --publish never

      - name: Start the app from the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach release/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          node tests/e2e/package/start-app.js "$RUNNER_TEMP/image/Pith.app/Contents/MacOS/Pith"

      - name: Start the packed app
        if: runner.os == 'Windows'
        run: node tests/e2e/package/start-app.js release/win-unpacked/Pith.exe

      # The deb sets up Chromium's sandbox, so this start is a user's, with no --no-sandbox.
      - name: Install the deb and start it
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb ./release/*.deb
          xvfb-run -a node tests/e2e/package/start-app.js /usr/bin/pith-desktop

      - uses: actions/upload-artifact@v4
        with:
          name: Pith-${{ runner.os }}
          if-no-files-found: error
          path: |
            release/*.dmg
            release/*.exe
            release/*.AppImage
            release/*.deb

  npm:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - run: npm ci
      - run: npm run test:package
