package dev.assay.builtins.libc;

import static dev.assay.builtins.abi.Routine.succeeding;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Errno;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.io.FileTable;
import dev.assay.builtins.io.Printer;
import dev.assay.ir.FunctionType;
import dev.assay.ir.Type;
import dev.assay.runtime.Exit;
import dev.assay.runtime.Pointer;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** The ways to end a program, the handlers that then run, and the messages of {@code err.h}. */
public final class ExitRoutines implements Routines {
  private final Guest guest;
  private final FileTable files;
  private final SignalRoutines signals;
  private final Deque<Runnable> quickExitHandlers = new ArrayDeque<>();
  private final Deque<Runnable> exitHandlers = new ArrayDeque<>();
  private final Deque<Runnable> threadExitHandlers = new ArrayDeque<>();
  private int status;

  public ExitRoutines(Guest guest, FileTable files, SignalRoutines signals) {
    this.guest = guest;
    this.files = files;
    this.signals = signals;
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
      case "warn", "warnx" -> Routine.action(a -> warn(a, 0));
      case "err", "errx" ->
          a -> {
            warn(a, 1);
            throw exit(a.integer(0));
          };
      case "error" -> Routine.action(this::error);
      case "at_quick_exit" -> succeeding(a -> quickExitHandlers.push(handler(a.pointer(0))));
      case "atexit" -> succeeding(a -> exitHandlers.push(handler(a.pointer(0))));
      case "on_exit" ->
          succeeding(a -> exitHandlers.push(statusHandler(a.pointer(0), a.pointer(1))));
      case "__cxa_atexit" ->
          succeeding(a -> exitHandlers.push(handler(a.pointer(0), a.pointer(1))));
      case "__cxa_thread_atexit", "__cxa_thread_atexit_impl" ->
          succeeding(a -> threadExitHandlers.push(handler(a.pointer(0), a.pointer(1))));
      default -> null;
    };
  }

  /** Runs what a program registered for its end, and gives the exception that ends it. */
  public Exit exit(int status) {
    this.status = status;
    while (!threadExitHandlers.isEmpty() || !exitHandlers.isEmpty()) {
      (threadExitHandlers.isEmpty() ? exitHandlers : threadExitHandlers).pop().run();
    }
    guest.machine().program().runDestructors();
    files.flushAll();
    return new Exit(status & 0xff);
  }

  /** Writes the message to standard error, and gives the exception that ends the program. */
  public Exit abort(String message) {
    files.error().write(message);
    signals.deliver(SignalRoutines.SIGABRT);
    return new Exit(Exit.ABORTED);
  }

  private Runnable handler(Pointer function, Pointer... arguments) {
    return () -> guest.callDiscardingResult(function, arguments);
  }

  private Runnable statusHandler(Pointer function, Pointer argument) {
    return () ->
        guest.call(
            function,
            FunctionType.of(Type.VOID, Type.I32, Type.PTR),
            Integer.toUnsignedLong(status),
            argument);
  }

  private String assertionMessage(Arguments arguments) {
    return "%s:%d: %s: Assertion `%s' failed.\n"
        .formatted(
            guest.string(arguments.pointer(1)),
            arguments.unsigned(2),
            guest.string(arguments.pointer(3)),
            guest.string(arguments.pointer(0)));
  }

  private void error(Arguments arguments) {
    complain(arguments, 2, arguments.integer(1) == 0 ? "" : Errno.describe(arguments.integer(1)));
    if (arguments.integer(0) != 0) {
      throw exit(arguments.integer(0));
    }
  }

  private void warn(Arguments arguments, int format) {
    complain(arguments, format, arguments.call().name().endsWith("x") ? "" : guest.errorMessage());
  }

  private void complain(Arguments arguments, int format, String cause) {
    String message =
        arguments.pointer(format).isNull()
            ? ""
            : new Printer(guest).print(arguments.pointer(format), arguments.from(format + 1));
    files
        .error()
        .write(
            guest.programName()
                + ": "
                + message
                + (message.isEmpty() || cause.isEmpty() ? "" : ": ")
                + cause
                + "\n");
  }
}
