#!/bin/sh
# Makes sure that the tests have a Chromium: Debian's headless shell, one on PATH, or Playwright's own.
command -v chromium-headless-shell >/dev/null && exit 0

if [ "$(id -u)" = 0 ] && grep -qs '^ID=debian' /etc/os-release; then
  echo "Installing Chromium and Japanese fonts"
  export DEBIAN_FRONTEND=noninteractive
  apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium-headless-shell fonts-noto-cjk >/dev/null && exit 0
fi

command -v chromium >/dev/null || command -v google-chrome >/dev/null && exit 0
.venv/bin/playwright install chromium && exit 0
echo "Chromium is needed for the browser tests and could not be installed; put it on PATH and run make again." >&2
exit 1
