package dev.assay.builtins;

import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.builtins.cxx.CxxRuntime;
import dev.assay.builtins.cxx.Handlers;
import dev.assay.builtins.io.DescriptorRoutines;
import dev.assay.builtins.io.FileTable;
import dev.assay.builtins.io.FormatRoutines;
import dev.assay.builtins.io.PathRoutines;
import dev.assay.builtins.io.StreamRoutines;
import dev.assay.builtins.libc.AllocationRoutines;
import dev.assay.builtins.libc.AtomicRoutines;
import dev.assay.builtins.libc.CalendarRoutines;
import dev.assay.builtins.libc.CharacterRoutines;
import dev.assay.builtins.libc.ClockRoutines;
import dev.assay.builtins.libc.Clocks;
import dev.assay.builtins.libc.ComplexRoutines;
import dev.assay.builtins.libc.Environment;
import dev.assay.builtins.libc.ExitRoutines;
import dev.assay.builtins.libc.MappingRoutines;
import dev.assay.builtins.libc.MathRoutines;
import dev.assay.builtins.libc.MemoryRoutines;
import dev.assay.builtins.libc.NumberRoutines;
import dev.assay.builtins.libc.OptionRoutines;
import dev.assay.builtins.libc.RandomRoutines;
import dev.assay.builtins.libc.SignalRoutines;
import dev.assay.builtins.libc.SortRoutines;
import dev.assay.builtins.libc.StringRoutines;
import dev.assay.builtins.libc.SystemRoutines;
import dev.assay.builtins.libc.ThreadRoutines;
import dev.assay.builtins.libc.WideRoutines;
import dev.assay.runtime.Machine;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that the library holds during one run, and the search for a symbol among its groups. */
final class LibraryState implements Routines {
  private final Guest guest;
  private final FileTable files;
  private final ExitRoutines exits;
  private final Routines libc;
  private final Handlers handlers;

  /** Virtual calls to the library look their function up again and again. */
  private final Map<String, Routine> found = new HashMap<>();

  private @Nullable CxxRuntime cxx;

  LibraryState(Machine machine, Host host, Handlers handlers) {
    this.handlers = handlers;
    guest = new Guest(machine, this);
    files = new FileTable(guest, host.in(), host.out(), host.err(), host.directory());
    SignalRoutines signals = new SignalRoutines(guest);
    Clocks clocks = new Clocks(host.clock());
    exits = new ExitRoutines(guest, files, signals);
    libc =
        Routines.of(
            List.of(
                new AllocationRoutines(guest),
                new MemoryRoutines(guest),
                new StringRoutines(guest),
                new FormatRoutines(guest, files),
                new StreamRoutines(guest, files),
                exits,
                new NumberRoutines(guest),
                new SortRoutines(guest),
                new RandomRoutines(guest),
                new CharacterRoutines(guest),
                new ClockRoutines(guest, clocks),
                new MathRoutines(guest),
                new Environment(guest, host.environment()),
                new DescriptorRoutines(guest, files),
                new PathRoutines(guest, files),
                new OptionRoutines(guest, files),
                new WideRoutines(guest),
                signals,
                new SystemRoutines(guest),
                new MappingRoutines(guest, files),
                new CalendarRoutines(guest),
                new ThreadRoutines(guest, clocks),
                new AtomicRoutines(guest),
                new ComplexRoutines()));
  }

  Guest guest() {
    return guest;
  }

  ExitRoutines exits() {
    return exits;
  }

  CxxRuntime cxx() {
    if (cxx == null) {
      cxx = new CxxRuntime(guest, files, handlers, exits::abort);
    }
    return cxx;
  }

  void close() {
    files.release();
  }

  @Override
  public @Nullable Routine find(String symbol) {
    Routine routine = found.get(symbol);
    if (routine == null && (routine = search(symbol)) != null) {
      found.put(symbol, routine);
    }
    return routine;
  }

  private @Nullable Routine search(String symbol) {
    Routine routine = libc.find(GlibcNames.plain(symbol));
    if (routine != null) {
      return GlibcNames.adapt(symbol, routine);
    }
    return symbol.startsWith("_") ? cxx().symbols().find(symbol) : null;
  }

  @Override
  public @Nullable Variable variable(String name) {
    return name.startsWith("_Z") ? cxx().symbols().variable(name) : libc.variable(name);
  }
}
