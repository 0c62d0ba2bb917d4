PYTHON ?= python3
GOLANGCI_LINT_VERSION := v2.15.0

LAB := $(PYTHON) tests/lab
BENCH_LAB := LAB_NAME=bench LAB_BCRYPT_ROUNDS=12 $(LAB)
PYTEST := $(LAB) run --for test -- pytest -n 4 --dist worksteal
SCHEMA := shared/openstack/heat/schema
LINTERS := .lab/lint/bin
GOLANGCI_LINT := .lab/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint

.PHONY: build dist docs schema lab lab-down lab-install lock lint go-linter unit test trials faults fuzz demo bench bench-lab bench-wipe
.NOTPARALLEL:

build:
	@$(PYTHON) release/build.py

dist:
	@$(LAB) install dist
	@.lab/release/bin/python release/dist.py

docs:
	go run ./modules/tenon/generate

schema:
	@$(LAB) install heat
	.lab/services/bin/python $(SCHEMA)/inspect_heat.py > .lab/types.jsonl
	.lab/services/bin/python $(SCHEMA)/inspect_heat.py constraints > .lab/constraints.txt
	mv .lab/types.jsonl .lab/constraints.txt $(SCHEMA)/

lab: build
	@$(LAB) up $(ARGS)

lab-down:
	@$(LAB) down
	@$(BENCH_LAB) down

lab-install:
	@$(LAB) install

lock:
	@$(LAB) lock $(ARGS)

lint: $(GOLANGCI_LINT)
	@$(LAB) install lint
	$(GOLANGCI_LINT) run
	go run ./modules/tenon/generate --check
	$(LINTERS)/ruff check
	$(LINTERS)/ruff format --check
	MYPYPATH=tests/lab $(LINTERS)/mypy tests/lab/*.py
	MYPYPATH=tests/lab/servers $(LINTERS)/mypy tests/lab/servers
	MYPYPATH=salt/src $(LINTERS)/mypy salt/src
	$(LINTERS)/mypy ansible_collection/plugins
	$(LINTERS)/mypy $(SCHEMA)
	MYPYPATH=release $(LINTERS)/mypy release/*.py
	MYPYPATH=tests/bench $(LINTERS)/mypy tests/bench/*.py

# Installs the Go linter, and prints its path.
go-linter: $(GOLANGCI_LINT)
	@echo "$(CURDIR)/$<"

# The race detector needs cgo, which Go turns off when it finds no C compiler.
unit:
	go test $(if $(filter 1,$(shell go env CGO_ENABLED)),-race) ./...

test: build lint unit
	$(PYTEST)

trials: build
	$(PYTEST) $(addprefix --trial=,$(or $(ARGS),all))

faults:
	$(MAKE) trials ARGS=faults

fuzz:
	tests/fuzz.sh

demo: build
	@$(LAB) run --for demo -- examples/demo.sh

bench: build bench-wipe
	@$(BENCH_LAB) run --for bench -- python tests/bench $(ARGS)

bench-lab: build
	@$(BENCH_LAB) up bench

bench-wipe:
	@$(BENCH_LAB) down
	@rm -rf .lab/bench

$(GOLANGCI_LINT):
	CGO_ENABLED=0 GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)
