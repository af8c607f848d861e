package dev.assay.builtins.io;

import dev.assay.builtins.abi.Guest;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;

/**
 * What {@code stat} tells of a file. Owners and permissions are not the host's.
 *
 * @param kind as in {@code d_type}, which is also the top four bits of the mode
 */
record FileStatus(int kind, long size, long inode, Instant modified) {
  static final FileStatus PIPE = new FileStatus(1, 0, 0, Instant.EPOCH);
  static final int REGULAR = 8;
  private static final int DIRECTORY = 4;
  private static final int LINK = 10;
  private static final int BLOCK_BYTES = 4096;

  static FileStatus of(Path path) throws IOException {
    BasicFileAttributes facts =
        Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    return new FileStatus(
        kindOf(path),
        facts.size(),
        Integer.toUnsignedLong(path.toString().hashCode()),
        facts.lastModifiedTime().toInstant());
  }

  static int kindOf(Path path) {
    return Files.isSymbolicLink(path) ? LINK : Files.isDirectory(path) ? DIRECTORY : REGULAR;
  }

  /** x86-64 has a layout of its own; AArch64 and RISC-V share Linux's generic one. */
  int storeAsStat(Guest guest, Pointer place) {
    String triple = guest.machine().program().module().triple();
    boolean generic = triple.startsWith("aarch64") || triple.startsWith("riscv64");
    if (!(triple.isEmpty() || triple.contains("linux"))
        || !(generic || triple.isEmpty() || triple.startsWith("x86_64"))) {
      throw Fault.unsupported("struct stat on " + triple);
    }
    guest.clear(place, generic ? 128 : 144);
    guest.storeWord(place.plus(8), inode);
    guest.storeInt(place.plus(generic ? 16 : 24), mode());
    guest.storeInt(place.plus(generic ? 20 : 16), 1);
    guest.storeWord(place.plus(48), size);
    guest.storeInt(place.plus(56), BLOCK_BYTES);
    guest.storeWord(place.plus(64), Math.ceilDiv(size, 512));
    for (int time = 72; time < 120; time += 16) {
      guest.storeWord(place.plus(time), modified.getEpochSecond());
      guest.storeWord(place.plus(time + 8L), modified.getNano());
    }
    return 0;
  }

  int storeAsStatx(Guest guest, Pointer place) {
    guest.clear(place, 256);
    guest.storeInt(place, 0x7ff);
    guest.storeInt(place.plus(4), BLOCK_BYTES);
    guest.storeInt(place.plus(16), 1);
    guest.store(place.plus(28), 16, mode());
    guest.store(place.plus(32), 64, inode);
    guest.store(place.plus(40), 64, size);
    guest.store(place.plus(48), 64, Math.ceilDiv(size, 512));
    for (int time = 64; time < 128; time += 16) {
      guest.store(place.plus(time), 64, modified.getEpochSecond());
      guest.storeInt(place.plus(time + 8L), modified.getNano());
    }
    return 0;
  }

  private int mode() {
    return kind << 12 | (kind == DIRECTORY ? 0755 : 0644);
  }
}
