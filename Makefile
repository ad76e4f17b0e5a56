# A short way to CMake. On Debian, each target first installs the packages that it lacks.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
BUDGET ?= 8h
NIGHTLY ?= nightly
PREFIX ?= /usr/local
PORT ?= 8000

.PHONY: all run nightly install package web serve test test-web sanitize lint clean
.NOTPARALLEL:

all:
	@.ci/install build
	@test -f build/build.ninja || cmake -S . -B build -G Ninja -DRETROPROOF_TESTS=OFF
	@cmake --build build --target retroproof --parallel $(JOBS)

run: all
	build/retroproof solve corpus/orthodox/orban-1976.txt

# Status 3 is no failure here: some of the published problems are out of reach.
nightly: all
	@mkdir -p "$(NIGHTLY)"
	@build/retroproof corpus corpus --budget "$(BUDGET)" --threads $(JOBS) \
	    --store "$(NIGHTLY)/store.sqlite" --text "$(NIGHTLY)/report.txt" \
	    --junit "$(NIGHTLY)/report.xml" --html "$(NIGHTLY)/report.html" || test $$? = 3

install: all
	@cmake --build build --target manuals library --parallel $(JOBS)
	cmake --install build --strip --prefix "$(PREFIX)"

# For any processor of this architecture, unlike build/.
package:
	@.ci/install package
	@cmake -S . -B build-package -G Ninja -DRETROPROOF_TESTS=OFF -DRETROPROOF_NATIVE=OFF
	@cmake --build build-package --target package --parallel $(JOBS)

web:
	@.ci/install web
	@test -f build-web/build.ninja || emcmake cmake -S . -B build-web -G Ninja $(WEB_OPTIONS)
	@cmake --build build-web --target solver --parallel $(JOBS)
	@test web/node_modules/.package-lock.json -nt web/package-lock.json || \
	    npm --prefix web ci --ignore-scripts --no-audit --no-fund
	@npm --prefix web run --silent build

serve: web
	@PORT=$(PORT) npm --prefix web run --silent serve

test-web: all web
	@.ci/install browser
	npm --prefix web run --silent lint
	for browser in chromium firefox; do for phone in "" 1; do \
	    BROWSER=$$browser PHONE=$$phone npm --prefix web test || exit; done; done

test:
	@.ci/install test
	@cmake -S . -B build -G Ninja -DRETROPROOF_TESTS=ON
	@cmake --build build --parallel $(JOBS)
	ctest --test-dir build --parallel $(JOBS) --output-on-failure --no-tests=error

sanitize:
	@.ci/install test
	@cmake -S . -B build-sanitize -G Ninja -DRETROPROOF_SANITIZE=ON -DRETROPROOF_NATIVE=OFF
	@cmake --build build-sanitize --parallel $(JOBS)
	ctest --test-dir build-sanitize --parallel $(JOBS) --output-on-failure --no-tests=error

lint:
	@.ci/install ci
	JOBS=$(JOBS) .ci/lint $(FILES)

clean:
	rm -rf build build-sanitize build-example build-package build-web web/node_modules
