# Makes build/game, an AmigaDOS executable. Only the export needs Rust.

KINEO ?= cargo kineo
BUILD ?= build
CROSS ?= m68k-linux-gnu-

EXPORT = $(BUILD)/kineo
# The second line stops GCC 12 from joining bytes into a word at an odd address, and from repeating a volatile write.
CFLAGS = -m68000 -O2 -Wall -Wextra -ffreestanding -fno-pic -fomit-frame-pointer \
         -fno-store-merging -fno-expensive-optimizations -fno-tree-vectorize -fno-tree-loop-im
LDFLAGS = --gc-sections --emit-relocs --no-warn-rwx-segments -z noexecstack

.DELETE_ON_ERROR:
.PHONY: all clean
all: $(BUILD)/game

ifneq ($(MAKECMDGOALS),clean)
include $(EXPORT)/kineo.mk
-include $(EXPORT)/kineo.d
endif

$(EXPORT)/kineo.mk:
	$(KINEO) export --machine amiga --out $(EXPORT)

OBJECTS = $(BUILD)/start.o $(BUILD)/main.o $(KINEO_SOURCES:%=$(BUILD)/%.o)

$(BUILD)/start.o: src/start.s
	$(CROSS)as -m68000 -o $@ $<

$(BUILD)/main.o: src/main.c src/hardware.h $(EXPORT)/kineo.h
	$(CROSS)gcc $(CFLAGS) -I$(EXPORT) -c -o $@ $<

$(BUILD)/%.c.o: $(EXPORT)/%.c
	$(CROSS)gcc $(KINEO_CFLAGS) -c -o $@ $<

$(BUILD)/%.S.o: $(EXPORT)/%.S
	$(CROSS)gcc -m68000 -c -o $@ $<

$(BUILD)/game.elf: game.ld $(OBJECTS)
	$(CROSS)ld $(LDFLAGS) -T game.ld -o $@ $(OBJECTS)

# This toolchain cannot write hunks, so hunk.s wraps the program and the list of its addresses.
$(BUILD)/game: $(BUILD)/game.elf src/hunk.s
	$(CROSS)objcopy -O binary $< $(BUILD)/program.bin
	$(CROSS)readelf --relocs --wide $< > $(BUILD)/relocations.txt
	awk '$$3 == "R_68K_32" { print ".long 0x" $$1 }' $(BUILD)/relocations.txt > $(BUILD)/addresses.s
	$(CROSS)as -I$(BUILD) -o $(BUILD)/hunk.o src/hunk.s
	$(CROSS)ld --just-symbols=$< --oformat binary -Ttext=0 -e 0 -o $@ $(BUILD)/hunk.o

clean:
	rm -rf $(BUILD)
