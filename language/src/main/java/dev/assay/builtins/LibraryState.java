package dev.assay.builtins;

import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.builtins.abi.Variables;
import dev.assay.builtins.cxx.CxxRuntime;
import dev.assay.builtins.io.DescriptorRoutines;
import dev.assay.builtins.io.FileTable;
import dev.assay.builtins.io.FormatRoutines;
import dev.assay.builtins.io.StreamRoutines;
import dev.assay.builtins.libc.AllocationRoutines;
import dev.assay.builtins.libc.CharacterRoutines;
import dev.assay.builtins.libc.ComplexRoutines;
import dev.assay.builtins.libc.MathRoutines;
import dev.assay.builtins.libc.MemoryRoutines;
import dev.assay.builtins.libc.NumberRoutines;
import dev.assay.builtins.libc.ProcessRoutines;
import dev.assay.builtins.libc.RandomRoutines;
import dev.assay.builtins.libc.SortRoutines;
import dev.assay.builtins.libc.StringRoutines;
import dev.assay.builtins.libc.ThreadRoutines;
import dev.assay.builtins.libc.TimeRoutines;
import dev.assay.runtime.Machine;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that the library holds during one run, and the search for a function among its groups. */
final class LibraryState {
  private final Guest guest;
  private final FileTable streams;
  private final ProcessRoutines process;
  private final Variables variables;
  private final List<Routines> groups;
  private @Nullable CxxRuntime cxx;

  LibraryState(Machine machine, Host host) {
    guest = new Guest(machine);
    streams = new FileTable(guest, host.in(), host.out(), host.err(), host.directory());
    process = new ProcessRoutines(guest, streams, host.environment());
    variables = new Variables(guest, this::variable);
    groups =
        List.of(
            new AllocationRoutines(guest),
            new MemoryRoutines(guest),
            new StringRoutines(guest),
            new FormatRoutines(guest, streams),
            new StreamRoutines(guest, streams),
            process,
            new NumberRoutines(guest),
            new SortRoutines(guest),
            new RandomRoutines(guest),
            new CharacterRoutines(guest),
            new TimeRoutines(guest, host.clock()),
            new DescriptorRoutines(guest, streams),
            new ThreadRoutines(guest),
            new ComplexRoutines(),
            new MathRoutines(guest));
  }

  ProcessRoutines process() {
    return process;
  }

  Variables variables() {
    return variables;
  }

  CxxRuntime cxx() {
    if (cxx == null) {
      cxx = new CxxRuntime(guest, variables, streams, process::abort);
    }
    return cxx;
  }

  void close() {
    streams.release();
  }

  @Nullable Routine find(String symbol) {
    String name = GlibcNames.plain(symbol);
    for (Routines group : groups) {
      Routine routine = group.find(name);
      if (routine != null) {
        return GlibcNames.adapt(symbol, routine);
      }
    }
    return symbol.startsWith("_") ? cxx().find(symbol) : null;
  }

  private @Nullable Variable variable(String name) {
    int word = guest.platform().wordBytes();
    return switch (name) {
      case "stdin" -> new Variable(word, place -> guest.storePointer(place, streams.standard(0)));
      case "stdout" -> new Variable(word, place -> guest.storePointer(place, streams.standard(1)));
      case "stderr" -> new Variable(word, place -> guest.storePointer(place, streams.standard(2)));
      case "__libc_single_threaded" -> new Variable(1, place -> guest.store(place, 8, 1));
      case "__dso_handle", "__stack_chk_guard" -> new Variable(word, _ -> {});
      default -> name.startsWith("_Z") ? cxx().variable(name) : null;
    };
  }
}
