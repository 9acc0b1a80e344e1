# `make` builds build/envgen and installs nothing. See README.md for the other targets.

MAKEFLAGS += --no-print-directory
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
VERSION := $(shell sed -n 's/.*ENVGEN_VERSION "\(.*\)"/\1/p' cmd/envgen/base/version.h)
LINKED = blkid com_err ext2fs gio-2.0 jansson libarchive libcrypto libelf yaml-0.1
# fetch/transfer.c loads libcurl when it is needed.
LIBRARIES = $(LINKED) libcurl

# Looked up only when something is compiled, so that `make deps` works before they are installed.
ALL_CFLAGS = -std=c17 -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64 -Wall -Wextra -Wshadow -Wmissing-prototypes \
	-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_72 -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_72 \
	-Icmd/envgen $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES))) \
	$(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) $^ $(shell pkg-config --libs $(LINKED)) -liberty -o $@

SOURCES := $(wildcard cmd/envgen/*/*.c)
OBJECTS := $(SOURCES:%.c=$(BUILD)/obj/%.o) $(BUILD)/obj/shipped.o
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/*.c))
SHIPPED := $(sort $(shell find templates profiles sysroots -type f ! -name '.*' ! -name '*.pyc'))
SHIPPED_FOLDERS := $(shell find templates profiles sysroots -type d)

.PHONY: all unit-tests strict sanitized deps install uninstall deb dist demo test test-full lint reference bench clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/envgen
unit-tests: $(UNIT_TESTS)

$(BUILD)/envgen: $(BUILD)/obj/cmd/envgen/main.o $(OBJECTS)
	@echo "LINK $@"
	@$(LINK)

$(BUILD)/tests/%: $(BUILD)/obj/tests/unit/%.o $(OBJECTS)
	@mkdir -p $(@D)
	@echo "LINK $@"
	@$(LINK)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(ALL_CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/shipped.o: $(SHIPPED) $(SHIPPED_FOLDERS)
	@mkdir -p $(@D)
	@echo "EMBED templates profiles sysroots"
	@{ echo '<gresources><gresource prefix="/">'; printf '<file>%s</file>\n' $(SHIPPED); \
		echo '</gresource></gresources>'; } >$(@:.o=.xml)
	@glib-compile-resources --generate-source --internal --target=$(@:.o=.c) $(@:.o=.xml)
	@$(CC) $(ALL_CFLAGS) -w -c $(@:.o=.c) -o $@

# The program and the unit tests as they are tested: with warnings as errors, and under ASan and UBSan.
strict:
	@$(MAKE) all unit-tests BUILD=$(BUILD)/strict CFLAGS='-O2 -Werror'

sanitized:
	@$(MAKE) all unit-tests BUILD=$(BUILD)/sanitized \
		CFLAGS='-O1 -g -Werror -fsanitize=address,undefined -fno-sanitize-recover=all'

deps:
	@tools/deps.sh build engine package

install: all
	@packaging/install.sh $(BUILD)/envgen '$(DESTDIR)$(PREFIX)'

uninstall:
	@packaging/install.sh --remove '$(DESTDIR)$(PREFIX)'

deb: all
	@packaging/deb.sh $(BUILD)/envgen $(VERSION) $(BUILD)

# Of the last commit.
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=envgen-$(VERSION)/ --output=$(BUILD)/envgen-$(VERSION).tar.gz HEAD

demo:
	@tools/deps.sh build engine
	@$(MAKE) -j$(shell nproc)
	$(BUILD)/envgen base quick
	tools/with-buildkit.sh $(BUILD)/envgen build quick

test test-full: FULL = $(if $(filter test-full,$@),full)
test test-full:
	@tools/deps.sh build engine package test $(FULL)
	@$(MAKE) -j$(shell nproc) strict sanitized
	@tests/run.sh $(BUILD) '$(FULL)' "$$ONLY"

lint:
	@tools/deps.sh build lint
	@$(MAKE) -j$(shell nproc) strict
	@$(MAKE) $(BUILD)/strict/linted BUILD=$(BUILD)/strict

# Never made, and apart from `lint` so that the flags are looked up after the set-up.
$(BUILD)/linted:
	@tools/lint.sh $(BUILD) $(ALL_CFLAGS)

reference: all
	@for page in docs/reference.md docs/building.md; do \
		python3 -B packaging/reference.py $(BUILD)/envgen $$page >$(BUILD)/page.md && cp $(BUILD)/page.md $$page || exit; \
	done

BENCH_FOLDER ?= $(BUILD)/bench
BENCH ?= untuned tuned
bench: all
	@python3 bench/render.py $(BUILD)/envgen
	@bench/run.sh $(BUILD)/envgen '$(BENCH_FOLDER)' '$(BENCH)' $(COMPONENT)

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/obj/*/*/*.d $(BUILD)/obj/*/*/*/*.d)
