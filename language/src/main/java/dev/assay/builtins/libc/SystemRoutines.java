package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.succeeding;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import org.jspecify.annotations.Nullable;

/** What a program can learn of its process and its machine, which has one plain processor. */
public final class SystemRoutines implements Routines {
  static final int PROCESS_ID = 1000;
  private static final String HOST_NAME = "localhost";
  private static final int SC_CLK_TCK = 2;
  private static final int SC_PAGESIZE = 30;
  private static final int SC_NPROCESSORS_CONF = 83;
  private static final int SC_NPROCESSORS_ONLN = 84;
  private static final int SC_SIGSTKSZ = 250;
  private static final int X86_64_FUTEX = 202;
  private static final int FUTEX_WAKE = 1;

  private final Guest guest;

  public SystemRoutines(Guest guest) {
    this.guest = guest;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "getpid", "gettid", "getuid", "geteuid", "getgid", "getegid" -> _ -> PROCESS_ID;
      case "getppid", "get_nprocs", "get_nprocs_conf" -> _ -> 1;
      case "getpagesize" -> _ -> MappingRoutines.PAGE_SIZE;
      case "getauxval", "__cpu_indicator_init" -> _ -> 0;
      case "gethostname" -> a -> hostName(a.pointer(0), a.unsigned(1));
      // The guest's frames have no return addresses to list.
      case "backtrace" -> _ -> 0;
      case "sysconf" -> a -> configuration(a.integer(0));
      case "sched_getaffinity" ->
          succeeding(
              a -> {
                guest.clear(a.pointer(2), a.unsigned(1));
                guest.storeWord(a.pointer(2), 1);
              });
      // The limits that hold are those of the run, which a program cannot raise.
      case "getrlimit", "getrlimit64" ->
          succeeding(
              a ->
                  guest
                      .memory()
                      .fill(
                          a.pointer(1),
                          0xffL,
                          name.endsWith("64") ? 16 : 2L * guest.platform().wordBytes()));
      case "setrlimit", "setrlimit64" -> _ -> 0;
      case "syscall" -> SystemRoutines::systemCall;
      default -> null;
    };
  }

  @Override
  public @Nullable Variable variable(String name) {
    return switch (name) {
      case "__libc_single_threaded" -> new Variable(1, place -> guest.store(place, 8, 1));
      case "program_invocation_name" -> text(guest.programName());
      case "program_invocation_short_name", "__progname" ->
          text(guest.programName().replaceFirst(".*/", ""));
      // With no optional features, programs choose their portable code.
      case "__cpu_model", "__cpu_features2", "__dso_handle", "__stack_chk_guard" ->
          new Variable(16, _ -> {});
      default -> null;
    };
  }

  private Variable text(String text) {
    return new Variable(
        guest.platform().wordBytes(), place -> guest.storePointer(place, guest.literal(text)));
  }

  private long hostName(Pointer buffer, long size) {
    if (Long.compareUnsigned(size, HOST_NAME.length()) <= 0) {
      return guest.fail(Errno.ENAMETOOLONG);
    }
    guest.writeString(buffer, HOST_NAME);
    return 0;
  }

  /** Only the waking of a futex, on which nobody can be waiting. */
  private static int systemCall(Arguments arguments) {
    if (arguments.signed(0) == X86_64_FUTEX && (arguments.integer(2) & 0x7f) == FUTEX_WAKE) {
      return 0;
    }
    throw Fault.unsupported("system call " + arguments.signed(0));
  }

  private static int configuration(int name) {
    return switch (name) {
      case SC_CLK_TCK -> Clocks.TICKS_PER_SECOND;
      case SC_SIGSTKSZ -> 8192;
      case SC_PAGESIZE -> MappingRoutines.PAGE_SIZE;
      case SC_NPROCESSORS_CONF, SC_NPROCESSORS_ONLN -> 1;
      default -> throw Fault.unsupported("sysconf(" + name + ")");
    };
  }
}
