# The checks that .ci/run runs, two at a time, each in a subshell that stops at
# the first failure. $root is the checkout, and $work a folder outside it.

c_flags="-std=c99 -Isrc -DR_NO_REMAP -DSTRICT_R_HEADERS -DUSE_FC_LEN_T"

# The test files that drive each C core hardest: the quick ones, then the rest.
reach_c="^(r-bridge|i3-(estimate|tune)|family|mixed-(engine|study|solver|units)"
reach_c+="|ranks-(distance|kemeny)|crowd-distance"
reach_c+="|mallows-(abilities|conflicts|consensus|distribution|predict))$"
reach_c_slowly="^(mixed-(family|groups|terms|taste|susceptibility)|ratings-(decontaminate|explain|fit)|camps-(fit|search)"
reach_c_slowly+="|ranks-aggregate.*|mallows-(mode|object|resample|sample))$"

c_sources() { find src -name '*.c' | sort; }

r_headers() { echo "-isystem $(Rscript -e 'cat(R.home("include"))')"; }

# Builds the tarball once, and prints its path.
tarball() {
  flock 9
  if ! compgen -G "$work/judgr_*.tar.gz" >/dev/null; then
    copy_sources built
    (cd "$work" && R CMD build built) >&2
  fi
  ls "$work"/judgr_*.tar.gz
} 9>"$work/tarball.lock"

# Copies the sources, without any compiled objects, to $work/$1.
copy_sources() {
  mkdir "$work/$1"
  git ls-files -z --cached --others --exclude-standard |
    xargs -0 cp --parents -t "$work/$1"
}

# Installs into the library $work/$1, with the Makevars lines that follow, and
# has R look there first.
use_build() {
  local lib=$work/$1
  flock 9
  if [ ! -d "$lib/judgr" ]; then
    mkdir "$lib"
    copy_sources "$1-sources"
    printf '%s\n' "${@:2}" >"$lib.mk"
    R_MAKEVARS_USER=$lib.mk R CMD INSTALL --no-test-load -l "$lib" \
      "$lib-sources" >"$lib.log" 2>&1 || { cat "$lib.log" && return 1; }
  fi
  export R_LIBS=$lib${R_LIBS:+:$R_LIBS}
} 9>"$work/$1.lock"

check_dependencies() {
  local as_root=()
  [ "$(id -u)" -eq 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  # Debian's builds of R packages save compiling; the rest come from CRAN.
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends \
    r-base-dev git pandoc pngquant qpdf tidy valgrind \
    clang clang-format clang-tidy \
    r-cran-{covr,haven,knitr,lintr,lme4,readxl,remotes,rmarkdown,roxygen2} \
    r-cran-{checkmate,farver,gtools,matrixstats,rcpparmadillo,rdpack,sets} \
    r-cran-{car,emmeans,jsonlite,lmertest,loo,ordinal,pkgdown,psych,testthat}
  Rscript -e 'source("tools/setup.R")' \
    -e 'install_missing(c(requirements("Imports"), requirements("Suggests")))'
  echo "installed"
}

# BayesMallows takes ten minutes to compile.
check_peers() {
  Rscript -e 'source("tools/setup.R")' \
    -e 'install_missing(c(BayesMallows = "0.0"))'
  use_build plain
  Rscript .ci/peers.R
}

check_site() {
  use_build plain
  copy_sources site
  cd "$work/site"
  Rscript -e 'options(pkgdown.internet = FALSE)' \
    -e 'pkgdown::build_site(install = FALSE, new_process = FALSE)'
  ls docs/index.html
}

# The README's command.
check_tests() { Rscript tools/test.R; }

# The same with the long simulations, which every other check skips. The reason
# for a skip is that of skip_if_quick().
check_slow_tests() {
  JUDGR_SLOW_TESTS=true Rscript tools/test.R | tee "$work/slow_tests.out"
  if grep -q JUDGR_SLOW_TESTS "$work/slow_tests.out"; then
    echo "tests were skipped for being slow"
    return 1
  fi
}

check_lint() {
  use_build plain
  Rscript .ci/lint.R
}

# R lets a later file replace an earlier one's function without a word.
check_names() {
  local twice
  twice=$(grep -ohE '^[^ #]+ <- ' R/*.R | sort | uniq -d)
  echo "defined twice: ${twice:-none}"
  [ -z "$twice" ]
}

check_stages() { Rscript .ci/stages.R; }

check_format() {
  find src -name '*.[ch]' -exec clang-format --dry-run --Werror {} +
  echo "clang-format would change nothing"
}

check_warnings() {
  local headers compiler file
  headers=$(r_headers)
  for compiler in gcc clang; do
    for file in $(c_sources); do
      $compiler $c_flags $headers -O2 -Wall -Wextra -Wpedantic \
        -Wstrict-prototypes -Werror -c "$file" -o "$work/warnings.o"
    done
  done
  echo "none from gcc or clang"
}

# The inner loops must become vector arithmetic at R's default -O2.
check_vectorised() {
  local found name
  found=$(for name in numeric/vector mallows/{ability,pairs,sweep,votes}; do
    gcc $c_flags -O2 -c "src/$name.c" -o "$work/vectorised.o" \
      -fdump-tree-optimized=stdout
  done | awk '/^;; Function/ { name = $3 } /= (vect.* [-+*] |.* [-+*] vect_)/ { print name }')
  for name in vector_{add,dot,filter,multiply,scale} ability_posterior exp_scaled \
    pairs_swap draw_index votes_margin; do
    grep -qx "$name" <<<"$found" || { echo "$name is not vectorised" && return 1; }
  done
  echo "gcc vectorises them all"
}

check_tidy() {
  c_sources | xargs -I {} clang-tidy --quiet {} -- $c_flags $(r_headers)
  echo "none from clang-tidy"
}

check_generated() {
  copy_sources generated
  (cd "$work/generated" && Rscript tools/generate.R)
  for path in NAMESPACE man src/Makevars src/init.c; do
    diff -ru "$path" "$work/generated/$path"
  done
  echo "up to date"
}

# The two checks that are switched off need the open internet, and the PDF
# manual needs LaTeX.
as_cran() {
  _R_CHECK_CRAN_INCOMING_REMOTE_=false _R_CHECK_SYSTEM_CLOCK_=false \
    _R_CHECK_CRAN_INCOMING_CHECK_FILE_URIS_=true \
    "${@:2}" R CMD check --as-cran --no-manual $skip "$1"
  grep -x 'Status: OK' judgr.Rcheck/00check.log
}

# The tests have a check of their own, and building the tarball knits the
# vignettes. current_r runs both as CRAN would.
check_cran() {
  local file skip="--no-tests --no-vignettes"
  file=$(tarball)
  cd "$work"
  as_cran "$file"
}

# The same check on the newest R for which conda-forge has built the packages.
# The -march flag is that R's own.
check_current_r() {
  local file packages skip=
  file=$(tarball)
  packages=$(Rscript -e 'source("tools/setup.R")' \
    -e 'needed <- names(c(requirements("Imports"), requirements("Suggests")))' \
    -e 'base <- rownames(installed.packages(priority = "base"))' \
    -e 'cat(paste0("r-", setdiff(needed, base)))')
  micromamba create -y -q -p "$work/conda" -c conda-forge r-base $packages
  mkdir "$work/current" && cd "$work/current"
  _R_CHECK_COMPILATION_FLAGS_KNOWN_=-march=nocona \
    as_cran "$file" micromamba run -p "$work/conda"
  grep -m 1 'using R version' judgr.Rcheck/00check.log
}

check_installs() {
  local file
  file=$(tarball)
  cd "$work"
  Rscript "$root/.ci/installs.R" "$root" "$file"
}

check_templates() {
  use_build plain
  Rscript .ci/templates.R "$work/knitted"
}

check_fuzz() {
  use_build plain
  Rscript tools/fuzz.R
}

check_limits() {
  use_build plain
  ulimit -v 1000000 # kB
  Rscript .ci/limits.R
}

# R itself leaks at exit, so leaks are left to valgrind.
sanitized_tests() {
  local flags="-fsanitize=address,undefined -fno-sanitize-recover=all"
  use_build sanitized \
    "CFLAGS = -g -O1 -fno-omit-frame-pointer $flags" \
    "LDFLAGS += $flags"
  export LD_PRELOAD ASAN_OPTIONS=detect_leaks=0
  LD_PRELOAD="$(gcc -print-file-name=libasan.so) $(gcc -print-file-name=libstdc++.so)"
  Rscript -e 'testthat::test_dir("tests/testthat", commandArgs(TRUE),
    "check", package = "judgr", load_package = "installed")' "$1"
}

check_sanitizers() {
  sanitized_tests "$reach_c"
  Rscript .ci/entry-points.R
}

check_sanitizers_long() { sanitized_tests "$reach_c_slowly"; }

check_torture() {
  use_build plain
  Rscript .ci/entry-points.R torture
}

check_memcheck() {
  use_build plain
  R --vanilla --no-echo -f .ci/entry-points.R -d \
    "valgrind --quiet --error-exitcode=1 --leak-check=full --show-leak-kinds=definite --errors-for-leak-kinds=definite"
}

check_coverage() {
  copy_sources covered
  cd "$work/covered"
  NOT_CRAN=true Rscript .ci/coverage.R
}
