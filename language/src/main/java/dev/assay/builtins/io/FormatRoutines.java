package dev.assay.builtins.io;

import dev.assay.arith.FloatFormat;
import dev.assay.arith.WideInt;
import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Platform;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variadic;
import dev.assay.builtins.format.FormatException;
import dev.assay.builtins.format.Lookahead;
import dev.assay.builtins.format.ScanFormat;
import dev.assay.ir.Type;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;
import dev.assay.semantics.VarArgs;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The printf and scanf families. Each function with a {@code v} in front takes a {@code va_list}.
 */
public final class FormatRoutines implements Routines {
  private final Guest guest;
  private final FileTable streams;
  private final Printer printer;
  private final VarArgs layout;

  public FormatRoutines(Guest guest, FileTable streams) {
    this.guest = guest;
    this.streams = streams;
    this.printer = new Printer(guest);
    this.layout = new VarArgs(guest.machine());
  }

  @Override
  public @Nullable Routine find(String name) {
    boolean listed = name.startsWith("v");
    return switch (listed ? name.substring(1) : name) {
      case "printf" -> a -> write(streams.output(), print(a, 0, listed));
      case "fprintf" -> a -> write(streams.stream(a.pointer(0)), print(a, 1, listed));
      case "dprintf" -> a -> writeToDescriptor(a.integer(0), print(a, 1, listed));
      case "sprintf" -> a -> store(a.pointer(0), -1, a.pointer(1), rest(a, 2, listed));
      case "snprintf" -> a -> store(a.pointer(0), a.unsigned(1), a.pointer(2), rest(a, 3, listed));
      case "asprintf" -> a -> storeNew(a.pointer(0), print(a, 1, listed));
      case "wprintf" ->
          a -> write(streams.output(), printer.printWide(a.pointer(0), rest(a, 1, listed)));
      case "fwprintf" ->
          a ->
              write(
                  streams.stream(a.pointer(0)),
                  printer.printWide(a.pointer(1), rest(a, 2, listed)));
      case "swprintf" ->
          a ->
              storeWide(
                  a.pointer(0), a.unsigned(1), printer.printWide(a.pointer(2), rest(a, 3, listed)));
      case "scanf" -> a -> scan(streams.input(), a, 0, listed);
      case "fscanf" -> a -> scan(streams.stream(a.pointer(0)), a, 1, listed);
      case "sscanf" -> a -> scan(guest.lookahead(a.pointer(0)), a, 1, listed);
      default -> null;
    };
  }

  private Variadic rest(Arguments arguments, int start, boolean listed) {
    Variadic given = listed ? list(listArgument(arguments, start)) : arguments.from(start);
    return type ->
        layout.passesByAddress(type)
            ? defined(guest.memory().load((Pointer) given.next(Type.PTR), type, 1))
            : given.next(type);
  }

  /**
   * On 32-bit Arm a {@code va_list} is a struct of one pointer, and is passed as an array of one
   * word.
   */
  private Pointer listArgument(Arguments arguments, int index) {
    if (!(arguments.unchecked(index) instanceof Object[] fields) || fields.length != 1) {
      return arguments.pointer(index);
    }
    Object word = defined(fields[0]);
    return (Pointer)
        (word instanceof Pointer
            ? word
            : guest.machine().addresses().toPointer(word, guest.platform().wordBits()));
  }

  private Variadic list(Pointer argument) {
    Pointer list = layout.listOfArgument(argument);
    return type -> defined(layout.next(list, type));
  }

  private Object defined(Object value) {
    return guest.machine().choices().require(value, "a variadic argument");
  }

  private String print(Arguments arguments, int format, boolean listed) {
    return printer.print(arguments.pointer(format), rest(arguments, format + 1, listed));
  }

  private static int write(FileStream stream, String text) {
    return stream.write(text) ? text.length() : -1;
  }

  private long writeToDescriptor(int descriptor, String text) {
    return streams.attempt(
        () -> {
          streams.device(descriptor).write(Guest.encode(text));
          return text.length();
        });
  }

  private int store(Pointer buffer, long size, Pointer format, Variadic rest) {
    List<Printer.Source> sources = new ArrayList<>(0);
    String text =
        printer.print(
            format,
            rest,
            source -> {
              if (source.start().object() == buffer.object()) {
                sources.add(source);
              }
            });
    if (size == 0) {
      return text.length();
    }
    String kept = size > 0 && size <= text.length() ? text.substring(0, (int) size - 1) : text;
    for (Printer.Source source : sources) {
      long distance = source.start().offset() - buffer.offset();
      if (distance <= kept.length() && -distance < source.size()) {
        throw Fault.undefined(
                Violation.OVERLAP,
                "the formatted text overlaps a string that it is made from, in " + buffer.object())
            .about(buffer.object());
      }
    }
    guest.writeString(buffer, kept);
    return text.length();
  }

  /** Unlike {@code snprintf}, it fails if the text does not fit. */
  private int storeWide(Pointer buffer, long size, String text) {
    boolean fits = Long.compareUnsigned(text.length(), size) < 0;
    long kept = fits ? text.length() : size - 1;
    for (int i = 0; i <= kept; i++) {
      guest.storeInt(buffer.plus(4L * i), i < kept ? text.charAt(i) : 0);
    }
    return fits ? text.length() : -1;
  }

  private int storeNew(Pointer result, String text) {
    Pointer copy = guest.duplicate(text);
    guest.storePointer(result, copy);
    return copy.isNull() ? -1 : text.length();
  }

  private int scan(Lookahead input, Arguments arguments, int format, boolean listed) {
    Platform platform = guest.platform();
    Targets targets = new Targets(guest, rest(arguments, format + 1, listed));
    ScanFormat scan =
        new ScanFormat(
            guest.string(arguments.pointer(format)),
            input,
            targets,
            platform.wordBits(),
            platform.longDouble());
    try {
      int assigned = scan.run();
      if (input instanceof FileStream stream) {
        stream.skip(scan.consumed());
      }
      return assigned;
    } catch (FormatException e) {
      throw Fault.undefined(Violation.LIBRARY, String.valueOf(e.getMessage()));
    } catch (UnsupportedOperationException e) {
      throw Fault.unsupported(String.valueOf(e.getMessage()));
    }
  }

  private record Targets(Guest guest, Variadic pointers) implements ScanFormat.Receiver {
    @Override
    public void integer(long value, int width) {
      guest.store(next(), width, value);
    }

    @Override
    public void address(long value) {
      guest.storePointer(
          next(),
          (Pointer) guest.machine().addresses().toPointer(value, guest.platform().wordBits()));
    }

    @Override
    public void floating(WideInt bits, FloatFormat format) {
      guest.storeFloat(next(), format, bits);
    }

    @Override
    public void text(String text, boolean terminate, boolean allocate) {
      if (allocate) {
        guest.storePointer(next(), guest.duplicate(text));
      } else {
        guest.write(next(), terminate ? text + '\0' : text);
      }
    }

    private Pointer next() {
      return (Pointer) pointers.next(Type.PTR);
    }
  }
}
