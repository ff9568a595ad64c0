# shellcheck shell=bash
# Finds the programs that tests and benchmarks need, or installs them. Source it from the project's root.
#
# As root, or with sudo that asks for no password, it installs the system's packages. Otherwise it unpacks
# programs under target/tools, which `cargo clean` removes.

TOOLS="$PWD/target/tools"
NODE_MAJOR_MIN=20
PATH="$TOOLS/bin:$TOOLS/conda/bin:$PATH"

has() { command -v "$1" >/dev/null; }

give_up() {
  echo "error: could not find or install $1. Install it yourself, and run this again." >&2
  exit 1
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else has sudo && sudo -n "$@" 2>/dev/null; fi
}

# Arguments: the packages of apt, of dnf and of Homebrew, each as one list.
# shellcheck disable=SC2086
install_packages() {
  if has apt-get; then
    { as_root apt-get update -qq && as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $1; } ||
      unpack_debs $1
  elif has dnf; then
    as_root dnf install -y -q $2
  elif has brew; then
    brew install $3
  fi >&2 || true
}

# Without root: downloads Debian packages with what they need, and unpacks them beside a wrapper for each program.
unpack_debs() {
  local state="$TOOLS/apt" root="$TOOLS/root" package program
  local apt=(apt-get -qq -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o Debug::NoLocking=1)
  mkdir -p "$state/lists/partial" "$state/archives/partial" "$TOOLS/bin"
  "${apt[@]}" update 2>/dev/null && "${apt[@]}" install -y --download-only --no-install-recommends "$@" || return
  for package in "$state"/archives/*.deb; do dpkg-deb -x "$package" "$root" && rm "$package"; done
  for program in "$root"/usr/{bin,sbin}/* "$root"/usr/lib/postgresql/*/bin/* "$root"/usr/lib/chromium/chromium; do
    [ -x "$program" ] || continue
    printf '#!/bin/sh\nLD_LIBRARY_PATH="%s" exec "%s" "$@"\n' \
      "$(find "$root/usr/lib" "$root/lib" -name 'lib*.so*' -printf '%h\n' 2>/dev/null | sort -u | paste -sd:)" "$program" \
      >"$TOOLS/bin/${program##*/}"
    chmod +x "$TOOLS/bin/${program##*/}"
  done
  hash -r
}

# Arguments: a list of packages, and their environment if that is not the common one.
install_from_conda() {
  local conda environment="${2:-$TOOLS/conda}"
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return 0
  # shellcheck disable=SC2086
  "$conda" "$([ -d "$environment" ] && echo install || echo create)" -y -q -p "$environment" -c conda-forge $1 >&2 || true
  hash -r
}

# A program whose package has its name everywhere.
need() {
  has "$1" || install_packages "$1" "$1" "$1"
  has "$1" || install_from_conda "$1"
  has "$1" || give_up "$1"
}

has_rust_target() { [ -d "$(rustc --print target-libdir --target "$1")" ]; }

# Puts on the PATH a cargo that builds for the target given: rustup's, or else one from conda-forge. That one may be
# older than `rust-version`, so pass `--ignore-rust-version`. Call this in a subshell to keep your own for other work.
need_rust_target() {
  local environment="$TOOLS/rust-$1"
  has_rust_target "$1" && return
  if [ ! -x "$environment/bin/cargo" ]; then
    has rustup && rustup target add "$1" >&2 && has_rust_target "$1" && return
    install_from_conda "rust rust-std-$1" "$environment"
  fi
  # The environment has a C compiler of its own, which must not hide the system's.
  mkdir -p "$environment/rust-bin"
  ln -sf "$environment"/bin/{cargo,cargo-clippy,clippy-driver,rustc,rustdoc} "$environment/rust-bin"
  PATH="$environment/rust-bin:$PATH"
  has_rust_target "$1" || give_up "Rust's standard library for $1"
}

find_postgres() {
  local initdb client
  for initdb in "${POSTGRES_BIN:-}/initdb" "$(command -v initdb)" /usr/lib/postgresql/*/bin/initdb /usr/pgsql-*/bin/initdb \
    /{opt/homebrew,usr/local}/opt/postgresql*/bin/initdb; do
    [ -x "$initdb" ] || continue
    # A link on the PATH seldom has all of the other programs beside it.
    POSTGRES_BIN=$(dirname "$(readlink -f "$initdb")")
    export POSTGRES_BIN
    # Debian keeps the clients in another package, which may be the only one that was there already.
    for client in psql pgbench pg_basebackup; do
      [ -x "$POSTGRES_BIN/$client" ] || ln -s "$(command -v "$client")" "$POSTGRES_BIN" 2>/dev/null || continue 2
    done
    return 0
  done
  return 1
}

need_postgres() {
  find_postgres || install_packages postgresql "postgresql-server postgresql-contrib" postgresql@17
  find_postgres || install_from_conda postgresql
  find_postgres || give_up PostgreSQL
}

# Debian keeps it where only root's PATH looks.
find_pgbouncer() { PGBOUNCER=$(PATH="$PATH:/usr/sbin" command -v pgbouncer) && export PGBOUNCER; }

need_pgbouncer() {
  find_pgbouncer || install_packages pgbouncer pgbouncer pgbouncer
  find_pgbouncer || install_from_conda pgbouncer
  find_pgbouncer || give_up PgBouncer
}

find_node() {
  has node && has npm && [ "$(node -p 'parseInt(process.versions.node)')" -ge "$NODE_MAJOR_MIN" ]
}

need_node() {
  find_node || has node || install_packages "nodejs npm" "nodejs npm" node
  find_node || install_from_conda "nodejs>=$NODE_MAJOR_MIN"
  # An older Node can fetch a newer one.
  find_node || { has npm && npm install --silent --no-save --prefix "$TOOLS/node" node@22 npm@10 >&2 && PATH="$TOOLS/node/node_modules/.bin:$PATH"; }
  find_node || give_up "Node $NODE_MAJOR_MIN or later"
}

need_node_modules() {
  need_node
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
}

find_chromium() {
  local name
  for name in "${CHROMIUM:-}" chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    CHROMIUM=$(command -v "$name") && "$CHROMIUM" --version >/dev/null 2>&1 && export CHROMIUM && return
  done
  return 1
}

need_chromium() {
  find_chromium || install_packages "chromium fonts-dejavu-core" chromium google-chrome
  # Ubuntu has Chromium only as a snap.
  find_chromium || { npx playwright-core install chromium >&2 && CHROMIUM=$(node -p 'require("playwright-core").chromium.executablePath()'); }
  find_chromium || give_up "Chromium (or name it in CHROMIUM)"
}

need_python() {
  python3 -c 'import ensurepip' 2>/dev/null || install_packages "python3 python3-venv python3-pip" python3 python
  python3 -c 'import ensurepip' 2>/dev/null || install_from_conda python
  python3 -c 'import ensurepip' 2>/dev/null || give_up "Python 3, with venv"
}

# Puts the tools of tests/contract/requirements.txt on the PATH.
need_python_tools() {
  local requirements=tests/contract/requirements.txt environment="$TOOLS/python"
  if ! cmp -s "$requirements" "$environment/installed"; then
    need_python
    python3 -m venv --clear "$environment"
    "$environment/bin/pip" install --quiet --requirement "$requirements"
    cp "$requirements" "$environment/installed"
  fi
  PATH="$environment/bin:$PATH"
}
