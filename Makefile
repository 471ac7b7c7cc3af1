PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
XR_CORPUS ?= ../shared/corpus
SECONDS = 300
FAULTS = 100
SEED = 1
# The folder of common/os to build with, and the ending of a program's name.
SYSTEM = posix
EXE =

WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	-Wcast-align -Wcast-qual -Wdouble-promotion -Wvla -Wpedantic
# Fused multiply-adds would make results differ from one processor to another.
LANGUAGE = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Icommon -Icommon/os/$(SYSTEM) \
	-ffp-contract=off
# So would the extra bits that the old floating-point unit of x86 keeps.
EXACT_FLOATS := $(if $(filter i%86,$(shell $(CC) -dumpmachine | cut -d - -f 1)),-msse2 -mfpmath=sse)
# With a section for each function, the linker leaves out the formats that a tool does not use.
SECTIONS = -ffunction-sections -fdata-sections
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(SECTIONS) $(EXACT_FLOATS) $(THREADS) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(DROP_UNUSED) $(THREADS) $(CFLAGS) $(LDFLAGS)
THREADS = -pthread
DROP_UNUSED = -Wl,$(if $(filter Darwin,$(KERNEL)),-dead_strip,--gc-sections)
LDLIBS = -lm $(if $(filter Darwin OpenBSD,$(KERNEL)),-liconv)
KERNEL := $(shell uname -s)
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

TOOLS = $(sort $(basename $(notdir $(wildcard tools/xr-*))))
PROGRAMS = $(TOOLS:%=$(BUILD)/bin/%$(EXE))
LIBRARY = $(BUILD)/libxr.a
SOURCES = $(wildcard common/*/*.c common/os/$(SYSTEM)/*.c tools/*.c tools/*/*.c tests/*/*.c)
WINDOWS_SOURCES = $(wildcard common/os/windows/*.c)
HEADERS = $(wildcard common/*/*.h common/os/*/*.h tools/*/*.h tests/*/*.h)
SCRIPTS = .ci/run $(wildcard completions/*.sh tests/*.sh tests/*/*.sh)
# Small programs that the shell tests use.
HELPERS = $(patsubst tests/cli/%.c,$(BUILD)/tests/%,$(wildcard tests/cli/*.c))
SHELLS = bash zsh fish ps1
PAGES = $(wildcard man/*.[157])
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(1)))
# Scripts find the programs on the PATH.
RUN = PATH="$(abspath $(BUILD))/bin:$(abspath $(BUILD))/tests:$$PATH" XR_CORPUS="$(abspath $(XR_CORPUS))"

all: $(PROGRAMS)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

$(LIBRARY): $(call objects,common/*/*.c common/os/$(SYSTEM)/*.c)
	rm -f $@
	$(AR) rcs $@ $^

.SECONDARY:
.SECONDEXPANSION:
$(BUILD)/bin/%$(EXE): $$(call objects,tools/$$*.c tools/$$*/*.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LDLIBS)

$(BUILD)/tests/unit: $(call objects,tests/unit/*.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $$(pkg-config --libs check) $(LDLIBS)

$(BUILD)/tests/mutate $(BUILD)/tests/fuzzer: \
	$(filter-out %/main.o,$(call objects,tests/fuzz/target*.c tools/xr-scene-run/*.c))

$(BUILD)/tests/%: $$(call objects,tests/*/%.c) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $(filter %.o,$^) $(LIBRARY) $(LDLIBS)

# GCC does not align AVX2 values on the stack under Windows, and MinGW's isfinite draws a warning.
WINDOWS = SYSTEM=windows EXE=.exe KERNEL=Windows THREADS= \
	CC=$(MINGW)-gcc AR=$(MINGW)-ar LDFLAGS='-municode -static -Wl,--stack,8388608' \
	CPPFLAGS='-D__USE_MINGW_ANSI_STDIO=1 -Wa,-muse-unaligned-vector-move -Wno-float-conversion'
MINGW = x86_64-w64-mingw32

windows:
	$(MAKE) BUILD=$(BUILD)/windows $(WINDOWS) all

demo: all
	@$(RUN) sh tests/demo.sh $(BUILD)/demo

deps:
	@sh tests/deps.sh $(SYSTEMS)

# `make -j deps test` must not start on the tests before Check is there.
$(call objects,tests/unit/*.c): | $(filter deps,$(MAKECMDGOALS))

test-programs: all $(BUILD)/tests/unit $(BUILD)/tests/mutate $(HELPERS)

test: test-programs
	$(BUILD)/tests/unit
	@$(RUN) sh tests/run.sh $(TESTS)

# $(call test_foreign,FOLDER,SETTINGS,LAUNCHER) builds for another system and tests those programs.
define test_foreign
	+$(MAKE) BUILD=$(BUILD)/$(1) $(2) all
	@$(RUN) XR_NATIVE="$(abspath $(BUILD))/bin" sh tests/foreign.sh $(BUILD)/$(1) '$(3)' $(TESTS)
endef

# $(call test_processor,FOLDER,COMPILER,LIBRARIES,LAUNCHER) runs the unit tests too, since Debian has
# Check for every processor.
define test_processor
	+PKG_CONFIG_LIBDIR=/usr/lib/$(3)/pkgconfig $(MAKE) BUILD=$(BUILD)/$(1) CC=$(2)-gcc AR=$(2)-ar \
		$(BUILD)/$(1)/tests/unit
	$(4) $(BUILD)/$(1)/tests/unit
	$(call test_foreign,$(1),CC=$(2)-gcc AR=$(2)-ar,$(4))
endef

test-windows test-musl test-32bit test-arm: all $(HELPERS) $(BUILD)/tests/mutate

test-windows:
	$(call test_foreign,windows,$(WINDOWS),wine)

# This one also does without the calls that only Linux has.
test-musl:
	$(call test_foreign,musl,CC=musl-gcc CPPFLAGS=-DXR_POSIX_ONLY,)

test-32bit:
	$(call test_processor,32bit,i686-linux-gnu,i386-linux-gnu,)

test-arm:
	$(call test_processor,arm,aarch64-linux-gnu,aarch64-linux-gnu,qemu-aarch64)

sanitize:
	$(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE)' test

threads:
	$(MAKE) BUILD=$(BUILD)/threads CFLAGS='-O1 -g -fsanitize=thread' TESTS=threads test

coverage:
	$(MAKE) BUILD=$(BUILD)/coverage CC=gcc CFLAGS='-O0 --coverage -fprofile-update=atomic' test
	@sh tests/coverage.sh $(BUILD)/coverage/obj

mutate:
	@sh tests/mutation/run.sh $(BUILD)/mutation $(FAULTS) $(SEED)

interop: all $(HELPERS)
	@$(RUN) sh tests/interop.sh

fuzz: all
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
		LDFLAGS=-fsanitize=fuzzer $(BUILD)/fuzz/tests/fuzzer
	@$(RUN) sh tests/fuzz/run.sh $(BUILD)/fuzz/tests/fuzzer $(BUILD)/fuzz/inputs $(SECONDS) $(TARGETS)

bench: all $(HELPERS) $(patsubst tests/bench/%.c,$(BUILD)/tests/%,$(wildcard tests/bench/*.c))
	@$(RUN) sh tests/bench/run.sh $(BENCHES)

floats: $(BUILD)/tests/floats
	$(BUILD)/tests/floats

lint: all $(SOURCES:%=$(BUILD)/lint/%) $(WINDOWS_SOURCES:%=$(BUILD)/lint/%)
	clang-format --dry-run --Werror $(SOURCES) $(WINDOWS_SOURCES) $(HEADERS)
	shellcheck -x $(SCRIPTS) completions/xr.bash
	mandoc -Tlint -Wwarning $(PAGES)
	for shell in $(SHELLS); do \
		$(RUN) sh completions/generate.sh $$shell $(TOOLS) | cmp - completions/xr.$$shell || exit; \
	done
	for shell in bash zsh fish; do $$shell -n completions/xr.$$shell || exit; done

$(BUILD)/lint/common/os/windows/%: override CC = $(MINGW)-gcc
$(BUILD)/lint/common/os/windows/%: SYSTEM = windows
$(BUILD)/lint/common/os/windows/%: TIDY_TARGET = --target=$(MINGW)
$(BUILD)/lint/%.c: %.c $(HEADERS) .clang-tidy
	@mkdir -p $(@D)
	$(COMPILE) -Werror -c -o /dev/null $<
	clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) $(TIDY_TARGET) -fno-caret-diagnostics
	@touch $@

format:
	clang-format -i $(SOURCES) $(WINDOWS_SOURCES) $(HEADERS)

completions: all
	@for shell in $(SHELLS); do \
		$(RUN) sh completions/generate.sh $$shell $(TOOLS) >completions/xr.$$shell || exit; \
	done

# Only bash expands the ~ of PREFIX=~/.local.
ROOT = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
BASH_DIR = $(ROOT)/share/bash-completion/completions
ZSH_DIR = $(ROOT)/share/zsh/site-functions
FISH_DIR = $(ROOT)/share/fish/vendor_completions.d
page_path = "$(ROOT)/share/man/man$(subst .,,$(suffix $(1)))/$(notdir $(1))"

# bash and fish load a completion by the name of its command, so each tool gets a link.
install: all
	mkdir -p "$(ROOT)/bin" "$(BASH_DIR)" "$(ZSH_DIR)" "$(FISH_DIR)"
	install -m 755 $(PROGRAMS) "$(ROOT)/bin"
	for section in 1 5 7; do \
		mkdir -p "$(ROOT)/share/man/man$$section" && \
		install -m 644 man/*.$$section "$(ROOT)/share/man/man$$section" || exit; \
	done
	install -m 644 completions/xr.bash "$(BASH_DIR)/xr.bash"
	install -m 644 completions/xr.zsh "$(ZSH_DIR)/_xr"
	install -m 644 completions/xr.fish "$(FISH_DIR)/xr.fish"
	for tool in $(TOOLS); do \
		ln -sf xr.bash "$(BASH_DIR)/$$tool" && ln -sf xr.fish "$(FISH_DIR)/$$tool.fish" || exit; \
	done

uninstall:
	rm -f $(foreach page,$(PAGES),$(call page_path,$(page)))
	rm -f "$(BASH_DIR)/xr.bash" "$(ZSH_DIR)/_xr" "$(FISH_DIR)/xr.fish"
	for tool in $(TOOLS); do \
		rm -f "$(ROOT)/bin/$$tool" "$(BASH_DIR)/$$tool" "$(FISH_DIR)/$$tool.fish"; \
	done

dist: $(BUILD)/bin/xr-dump
	name=xr-$$($< --version | cut -d ' ' -f 2) && \
	tar -czf $(BUILD)/$$name.tar.gz --owner=0 --group=0 --sort=name --transform "s|^|$$name/|" \
		Makefile README.md tools common tests man completions .ci .clang-format .clang-tidy

dist-windows: windows $(BUILD)/bin/xr-dump
	rm -rf $(BUILD)/windows/xr && mkdir -p $(BUILD)/windows/xr/manual
	for tool in $(TOOLS); do \
		$(MINGW)-strip -o $(BUILD)/windows/xr/$$tool.exe $(BUILD)/windows/bin/$$tool.exe || exit; \
	done
	for page in $(PAGES); do \
		mandoc -Thtml -O man=%N.%S.html $$page >$(BUILD)/windows/xr/manual/$${page##*/}.html || exit; \
	done
	cp README.md completions/xr.ps1 $(BUILD)/windows/xr
	name=xr-$$($(BUILD)/bin/xr-dump --version | cut -d ' ' -f 2)-windows.zip && \
	cd $(BUILD)/windows && rm -f ../$$name && zip -qr ../$$name xr

clean:
	rm -rf $(BUILD)

.PHONY: all windows dist-windows demo deps test-programs test test-windows test-musl \
	test-32bit test-arm sanitize threads coverage mutate interop fuzz bench \
	floats lint format completions install uninstall dist clean

-include $(SOURCES:%.c=$(BUILD)/obj/%.d)
