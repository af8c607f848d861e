package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.action;
import static dev.assay.builtins.abi.Routine.succeeding;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.builtins.io.FileTable;
import dev.assay.builtins.io.Printer;
import dev.assay.ir.FunctionType;
import dev.assay.ir.IntType;
import dev.assay.ir.Type;
import dev.assay.runtime.Exit;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Ending the program, signals that it sends itself, and what it can learn of its process. */
public final class ProcessRoutines implements Routines {
  private static final int SIGABRT = 6;
  private static final int SIGNALS = 65;
  private static final int SIG_IGN = 1;
  private static final int SIGACTION_BYTES = 152;
  private static final int SC_PAGESIZE = 30;
  private static final int SC_NPROCESSORS_CONF = 83;
  private static final int SC_NPROCESSORS_ONLN = 84;
  private static final int SC_CLK_TCK = 2;
  private static final int SC_SIGSTKSZ = 250;
  private static final int X86_64_FUTEX = 202;
  private static final int FUTEX_WAKE = 1;
  private static final int PROCESS_ID = 1000;

  private final Guest guest;
  private final FileTable streams;
  private final Deque<Runnable> quickExitHandlers = new ArrayDeque<>();
  private final Deque<Runnable> exitHandlers = new ArrayDeque<>();
  private final Deque<Runnable> threadExitHandlers = new ArrayDeque<>();
  private final Map<Integer, Pointer> signalHandlers = new HashMap<>();

  public ProcessRoutines(Guest guest, FileTable streams) {
    this.guest = guest;
    this.streams = streams;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "exit" ->
          a -> {
            throw exit(a.integer(0));
          };
      case "quick_exit" ->
          a -> {
            while (!quickExitHandlers.isEmpty()) {
              quickExitHandlers.pop().run();
            }
            throw new Exit(a.integer(0) & 0xff);
          };
      case "at_quick_exit" -> succeeding(a -> quickExitHandlers.push(handler(a.pointer(0))));
      case "warn", "warnx" -> Routine.action(a -> warn(a, 0));
      case "err", "errx" ->
          a -> {
            warn(a, 1);
            throw exit(a.integer(0));
          };
      case "_exit", "_Exit" ->
          a -> {
            throw new Exit(a.integer(0) & 0xff);
          };
      case "abort" ->
          _ -> {
            throw abort("");
          };
      case "__assert_fail" ->
          a -> {
            throw abort(assertionMessage(a));
          };
      case "__stack_chk_fail" ->
          _ -> {
            throw abort("stack smashing detected\n");
          };
      case "atexit" -> succeeding(a -> exitHandlers.push(handler(a.pointer(0))));
      case "__cxa_atexit" ->
          succeeding(a -> exitHandlers.push(handler(a.pointer(0), a.pointer(1))));
      case "__cxa_thread_atexit", "__cxa_thread_atexit_impl" ->
          succeeding(a -> threadExitHandlers.push(handler(a.pointer(0), a.pointer(1))));
      case "signal", "__sysv_signal" -> this::setSignalHandler;
      case "sigaction" ->
          succeeding(a -> setSignalAction(a.integer(0), a.pointer(1), a.pointer(2)));
      case "sigemptyset" -> succeeding(a -> guest.clear(a.pointer(0), 128));
      case "sigaddset" -> succeeding(a -> addSignal(a.pointer(0), a.integer(1) - 1));
      case "syscall" -> ProcessRoutines::systemCall;
      case "sigaltstack", "__cpu_indicator_init" -> _ -> 0;
      case "raise" -> succeeding(a -> raise(a.integer(0)));
      case "getpid", "gettid", "getuid", "geteuid", "getgid", "getegid" -> _ -> PROCESS_ID;
      case "getpagesize" -> _ -> AllocationRoutines.PAGE_SIZE;
      case "getauxval" -> _ -> 0;
      case "sysconf" -> a -> configuration(a.integer(0));
      default -> null;
    };
  }

  @Override
  public @Nullable Variable variable(String name) {
    return switch (name) {
      case "__libc_single_threaded" -> new Variable(1, place -> guest.store(place, 8, 1));
      // A processor with no optional features, so that programs choose their portable code.
      case "__dso_handle", "__stack_chk_guard", "__cpu_model", "__cpu_features2" ->
          new Variable(16, _ -> {});
      default -> null;
    };
  }

  /** Runs what a program registered for its end, and gives the exception that ends it. */
  public Exit exit(int status) {
    while (!threadExitHandlers.isEmpty() || !exitHandlers.isEmpty()) {
      (threadExitHandlers.isEmpty() ? exitHandlers : threadExitHandlers).pop().run();
    }
    guest.machine().program().runDestructors();
    streams.flushAll();
    return new Exit(status & 0xff);
  }

  /** Writes the message to standard error, and gives the exception that ends the program. */
  public Exit abort(String message) {
    streams.error().write(message);
    raise(SIGABRT);
    return new Exit(Exit.ABORTED);
  }

  private Runnable handler(Pointer function, Pointer... arguments) {
    return () -> guest.callDiscardingResult(function, arguments);
  }

  private String assertionMessage(Arguments arguments) {
    return guest.string(arguments.pointer(1))
        + ":"
        + arguments.unsigned(2)
        + ": "
        + guest.string(arguments.pointer(3))
        + ": Assertion `"
        + guest.string(arguments.pointer(0))
        + "' failed.\n";
  }

  /** Rust declares the handler as an integer. */
  private Object setSignalHandler(Arguments arguments) {
    boolean asInteger = arguments.type(1) instanceof IntType;
    int number = arguments.integer(0);
    Pointer previous = signalHandlers.getOrDefault(number, Pointer.NULL);
    if (number < 1 || number >= SIGNALS) {
      previous = Pointer.without(guest.fail(Errno.EINVAL));
    } else {
      signalHandlers.put(
          number, asInteger ? Pointer.without(arguments.unsigned(1)) : arguments.pointer(1));
    }
    return asInteger ? (Object) previous.address() : previous;
  }

  private void setSignalAction(int number, Pointer action, Pointer previous) {
    Pointer old = signalHandlers.getOrDefault(number, Pointer.NULL);
    if (!action.isNull()) {
      signalHandlers.put(number, guest.loadPointer(action));
    }
    if (!previous.isNull()) {
      guest.clear(
          previous, guest.platform().wordBits() == 64 ? SIGACTION_BYTES : SIGACTION_BYTES - 12);
      guest.storePointer(previous, old);
    }
  }

  private void addSignal(Pointer set, int bit) {
    Pointer word = guest.word(set, bit / guest.platform().wordBits());
    guest.storeWord(word, guest.loadWord(word) | 1L << (bit % guest.platform().wordBits()));
  }

  /** Only the waking of a futex, on which nobody can be waiting. */
  private static int systemCall(Arguments arguments) {
    if (arguments.signed(0) == X86_64_FUTEX && (arguments.integer(2) & 0x7f) == FUTEX_WAKE) {
      return 0;
    }
    throw Fault.unsupported("system call " + arguments.signed(0));
  }

  private void raise(int number) {
    Pointer handler = signalHandlers.getOrDefault(number, Pointer.NULL);
    // No signal, SIGCHLD, SIGCONT, SIGURG and SIGWINCH do nothing by default.
    if (handler.isNull() && !Set.of(0, 17, 18, 23, 28).contains(number)) {
      throw new Exit(128 + number);
    }
    if (!handler.isNull() && handler.address() != SIG_IGN) {
      guest.call(handler, FunctionType.of(Type.VOID, Type.I32), (long) number);
    }
  }

  private void warn(Arguments arguments, int format) {
    String cause =
        arguments.call().name().endsWith("x") ? "" : Errno.describe(guest.loadInt(guest.errno()));
    String message =
        arguments.pointer(format).isNull()
            ? ""
            : new Printer(guest).print(arguments.pointer(format), arguments.from(format + 1));
    streams
        .error()
        .write(
            Guest.asBytes(guest.machine().program().module().name())
                + ": "
                + message
                + (message.isEmpty() || cause.isEmpty() ? "" : ": ")
                + cause
                + "\n");
  }

  private static int configuration(int name) {
    return switch (name) {
      case SC_CLK_TCK -> 100;
      case SC_SIGSTKSZ -> 8192;
      case SC_PAGESIZE -> AllocationRoutines.PAGE_SIZE;
      case SC_NPROCESSORS_CONF, SC_NPROCESSORS_ONLN -> 1;
      default -> throw Fault.unsupported("sysconf(" + name + ")");
    };
  }
}
