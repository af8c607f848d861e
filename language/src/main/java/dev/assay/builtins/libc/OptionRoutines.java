package dev.assay.builtins.libc;

import dev.assay.builtins.abi.Arguments;
import dev.assay.builtins.abi.Guest;
import dev.assay.builtins.abi.Routine;
import dev.assay.builtins.abi.Routines;
import dev.assay.builtins.abi.Variable;
import dev.assay.builtins.io.FileTable;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Pointer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code getopt} and {@code getopt_long}, which move the words that are not options to the end. */
public final class OptionRoutines implements Routines {
  private static final int REQUIRED = 1;

  private final Guest guest;
  private final FileTable files;

  /** The place of the next letter in a group such as {@code -abc}; zero between words. */
  private int letter;

  /** The words from here to {@code skippedEnd} are operands that were passed over. */
  private int skippedStart = 1;

  private int skippedEnd = 1;

  public OptionRoutines(Guest guest, FileTable files) {
    this.guest = guest;
    this.files = files;
  }

  @Override
  public @Nullable Routine find(String name) {
    return switch (name) {
      case "getopt", "__posix_getopt", "getopt_long" -> a -> new Step(a).next();
      default -> null;
    };
  }

  @Override
  public @Nullable Variable variable(String name) {
    return switch (name) {
      case "optind", "opterr" -> new Variable(4, place -> guest.storeInt(place, 1));
      case "optopt" -> new Variable(4, place -> guest.storeInt(place, '?'));
      case "optarg" -> new Variable(guest.platform().wordBytes(), _ -> {});
      default -> null;
    };
  }

  /** One call. */
  private final class Step {
    private final Arguments arguments;
    private final int count;
    private final Pointer words;
    private final String letters;
    private final boolean stopsAtOperand;
    private int index = guest.loadInt(guest.variable("optind"));

    Step(Arguments arguments) {
      String given = guest.string(arguments.pointer(2));
      if (given.startsWith("-")) {
        throw Fault.unsupported("getopt with options that start with '-'");
      }
      this.arguments = arguments;
      this.count = arguments.integer(0);
      this.words = arguments.pointer(1);
      this.letters = given.startsWith("+") ? given.substring(1) : given;
      this.stopsAtOperand =
          given.startsWith("+") || arguments.call().name().equals("__posix_getopt");
    }

    int next() {
      if (index == 0) {
        index = 1;
        letter = 0;
      }
      setValue(Pointer.NULL);
      int found =
          letter == 0 && !advance()
              ? -1
              : letter == 0 && arguments.count() > 3 && text(index).startsWith("--")
                  ? longOption()
                  : shortOption();
      guest.storeInt(guest.variable("optind"), index);
      return found;
    }

    /** Goes to the next option, or else to the first operand. */
    private boolean advance() {
      gatherOperands();
      while (!stopsAtOperand && index < count && !isOption(index)) {
        index++;
      }
      skippedEnd = index;
      boolean separator = index < count && text(index).equals("--");
      if (separator) {
        index++;
        gatherOperands();
      }
      if (separator || index >= count) {
        index = skippedStart;
        return false;
      }
      return isOption(index);
    }

    /** Moves the operands that were passed over behind the options read since. */
    private void gatherOperands() {
      skippedEnd = Math.min(skippedEnd, index);
      skippedStart = Math.min(skippedStart, skippedEnd);
      int operands = skippedEnd - skippedStart;
      if (operands > 0) {
        List<Pointer> span =
            IntStream.range(skippedStart, index)
                .mapToObj(this::word)
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.rotate(span, -operands);
        for (int i = 0; i < span.size(); i++) {
          guest.storePointer(guest.word(words, (long) skippedStart + i), span.get(i));
        }
      }
      skippedStart = index - operands;
      skippedEnd = index;
    }

    private int shortOption() {
      Pointer word = word(index);
      int position = Math.max(letter, 1);
      char option = (char) guest.memory().readByte(word, position);
      int known = option == ':' ? -1 : letters.indexOf(option);
      boolean takesValue = known >= 0 && letters.startsWith(":", known + 1);
      boolean last = guest.memory().readByte(word, position + 1L) == 0;
      letter = last || takesValue ? 0 : position + 1;
      index += letter == 0 ? 1 : 0;
      if (known < 0) {
        return refuse('?', option, "invalid option -- '" + option + "'");
      }
      if (takesValue && !last) {
        setValue(word.plus(position + 1L));
      } else if (takesValue && !letters.startsWith("::", known + 1) && !takeNextWord()) {
        return refuse(':', option, "option requires an argument -- '" + option + "'");
      }
      return option;
    }

    /** An entry of the table is a name, whether it takes a value, a flag's address and a code. */
    private int longOption() {
      Pointer word = word(index);
      String[] parts = text(index++).substring(2).split("=", 2);
      List<Integer> matches = new ArrayList<>();
      for (int i = 0; !guest.loadPointer(field(i, 0)).isNull(); i++) {
        if (nameOf(i).equals(parts[0])) {
          matches = List.of(i);
          break;
        }
        if (nameOf(i).startsWith(parts[0])) {
          matches.add(i);
        }
      }
      if (matches.size() != 1) {
        return refuse(
            '?',
            0,
            matches.isEmpty()
                ? "unrecognized option '" + guest.string(word) + "'"
                : "option '" + guest.string(word) + "' is ambiguous");
      }
      int entry = matches.getFirst();
      int takesValue = guest.loadInt(field(entry, 1));
      int code = guest.loadInt(field(entry, 3));
      if (parts.length > 1 && takesValue == 0) {
        return refuse('?', code, "option '--" + nameOf(entry) + "' doesn't allow an argument");
      }
      if (parts.length > 1) {
        setValue(word.plus(parts[0].length() + 3L));
      } else if (takesValue == REQUIRED && !takeNextWord()) {
        return refuse(':', code, "option '--" + nameOf(entry) + "' requires an argument");
      }
      if (!arguments.pointer(4).isNull()) {
        guest.storeInt(arguments.pointer(4), entry);
      }
      Pointer flag = guest.loadPointer(field(entry, 2));
      if (flag.isNull()) {
        return code;
      }
      guest.storeInt(flag, code);
      return 0;
    }

    private boolean takeNextWord() {
      boolean present = index < count;
      if (present) {
        setValue(word(index++));
      }
      return present;
    }

    private int refuse(char quietResult, int option, String message) {
      guest.storeInt(guest.variable("optopt"), option);
      if (letters.startsWith(":")) {
        return quietResult;
      }
      if (guest.loadInt(guest.variable("opterr")) != 0) {
        files.error().write(text(0) + ": " + message + "\n");
      }
      return '?';
    }

    private void setValue(Pointer value) {
      guest.storePointer(guest.variable("optarg"), value);
    }

    private boolean isOption(int position) {
      return text(position).length() > 1 && text(position).startsWith("-");
    }

    private Pointer field(int entry, int field) {
      return guest.word(arguments.pointer(3), 4L * entry + field);
    }

    private String nameOf(int entry) {
      return guest.string(guest.loadPointer(field(entry, 0)));
    }

    private Pointer word(int position) {
      return guest.loadPointer(guest.word(words, position));
    }

    private String text(int position) {
      return guest.string(word(position));
    }
  }
}
