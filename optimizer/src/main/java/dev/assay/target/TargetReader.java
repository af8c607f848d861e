package dev.assay.target;

import dev.assay.source.InputException;
import dev.assay.source.SourceFile;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads a target file, line by line, on top of the target that it extends. */
final class TargetReader {
  private static final List<String> DIRECTIVES =
      List.of(
          "extends",
          "name",
          "llvm",
          "price",
          "context",
          "immediate",
          "address",
          "reassociate",
          "share",
          "vector-bits-without");

  private final Target target;
  private final PriceReader prices;
  private final Map<String, Setting> settings = Word.keywords(Setting.values());

  private TargetReader(Target target) {
    this.target = target;
    this.prices = new PriceReader(target);
  }

  /** Reads {@code file}; {@code bases} gives a fresh target for the word after {@code extends}. */
  static Target read(SourceFile file, Function<Word, Target> bases) {
    List<List<Word>> lines = Word.lines(file);
    if (lines.isEmpty() || !lines.getFirst().getFirst().text().equals("assay-target")) {
      throw new InputException(
          lines.isEmpty() ? file.at(0) : lines.getFirst().getFirst().position(),
          "a target file starts with the line 'assay-target " + TargetWriter.FORMAT + "'");
    }
    Word version = arguments(lines.getFirst(), 1, 1, "VERSION").getFirst();
    if (version.integer(1, Integer.MAX_VALUE) > TargetWriter.FORMAT) {
      throw version.error(
          "this file needs a newer Assay: this one reads format " + TargetWriter.FORMAT);
    }
    boolean extendsAnother = lines.size() > 1 && lines.get(1).getFirst().text().equals("extends");
    Target target;
    if (!extendsAnother) {
      target = bases.apply(new Word("generic", version.position()));
    } else {
      Word base = arguments(lines.get(1), 1, 1, "TARGET").getFirst();
      boolean isRoot = base.text().equals("nothing") && file.name().equals("generic.target");
      target = isRoot ? new Target("generic") : bases.apply(base);
    }
    target.name = file.name();
    TargetReader reader = new TargetReader(target);
    for (List<Word> line : lines.subList(extendsAnother ? 2 : 1, lines.size())) {
      reader.directive(line);
    }
    return target;
  }

  private void directive(List<Word> line) {
    Word head = line.getFirst();
    switch (head.text()) {
      case "extends" -> throw head.error("'extends' must come once, straight after 'assay-target'");
      case "name" -> target.name = arguments(line, 1, 1, "NAME").getFirst().text();
      case "llvm" -> llvm(arguments(line, 2, 3, "TRIPLE CPU [FEATURES]"));
      case "price" -> prices.price(arguments(line, 2, 8, "OPERATION [TYPES] FIELD=NUMBER..."));
      case "context" -> prices.context(arguments(line, 2, 3, "RULE FIELD=NUMBER..."));
      case "immediate" -> immediate(arguments(line, 1, Integer.MAX_VALUE, "USE RANGE..."));
      case "address" -> address(arguments(line, 1, Integer.MAX_VALUE, "CLASSES FORM..."));
      case "reassociate" -> reassociate(arguments(line, 2, 2, "TYPES yes|no"));
      case "share" -> share(arguments(line, 2, Integer.MAX_VALUE, "UNIT UNIT..."));
      case "vector-bits-without" -> {
        List<Word> words = arguments(line, 2, 2, "FEATURE BITS");
        target.vectorBitsWithout.put(
            words.get(0).text(), words.get(1).width(0, Setting.VECTOR_BITS.max));
      }
      default -> setting(line);
    }
  }

  private static List<Word> arguments(List<Word> line, int min, int max, String usage) {
    int count = line.size() - 1;
    if (count < min || count > max) {
      throw line.get(count > max ? max + 1 : 0)
          .error("expected '" + line.getFirst().text() + " " + usage + "'");
    }
    return line.subList(1, line.size());
  }

  private void setting(List<Word> line) {
    Setting setting = settings.get(line.getFirst().text());
    if (setting == null) {
      throw line.getFirst()
          .unknown(
              "directive", Stream.concat(DIRECTIVES.stream(), settings.keySet().stream()).toList());
    }
    Word value = arguments(line, 1, 1, "NUMBER").getFirst();
    target.settings.put(
        setting,
        setting.isWidth()
            ? value.width(setting.min, setting.max)
            : (int) value.integer(setting.min, setting.max));
  }

  private void llvm(List<Word> words) {
    target.llvm =
        new LlvmTarget(
            words.get(0).text(), words.get(1).text(), words.size() > 2 ? words.get(2).text() : "");
  }

  private void immediate(List<Word> words) {
    List<Range> ranges = new ArrayList<>();
    Set<Immediates.Encoding> encodings = EnumSet.noneOf(Immediates.Encoding.class);
    for (Word word : words.subList(1, words.size())) {
      if (Character.isLetter(word.text().charAt(0))) {
        encodings.add(word.oneOf("encoding", Word.keywords(Immediates.Encoding.values())));
      } else {
        ranges.add(word.range());
      }
    }
    for (Word use : words.getFirst().split(",")) {
      target.immediates.put(
          use.oneOf("use of an immediate", Word.keywords(Immediates.Use.values())),
          new Immediates(ranges, encodings));
    }
  }

  private void address(List<Word> words) {
    Addressing modes = new Addressing();
    for (Word word : words.subList(1, words.size())) {
      switch (word.key().text()) {
        case "offset" -> modes.offset = word.value().range();
        case "scaled-offset" -> modes.scaledOffset = word.value().range();
        case "post-increment" -> modes.postIncrement = Increments.read(word.value());
        case "pre-increment" -> modes.preIncrement = Increments.read(word.value());
        case "index" -> scales(word.value(), modes);
        case "index-with-offset" -> modes.indexWithOffset = flag(word);
        case "global" -> modes.global = flag(word);
        default ->
            throw word.key()
                .unknown(
                    "address form",
                    List.of(
                        "offset",
                        "scaled-offset",
                        "post-increment",
                        "pre-increment",
                        "index",
                        "index-with-offset",
                        "global"));
      }
    }
    for (Word accesses : words.getFirst().split(",")) {
      Optional<MachineType> type = MachineType.parse(accesses.text());
      if (type.isPresent()) {
        target.addressingByType.put(type.get(), modes);
      } else {
        RegisterClass registers =
            accesses.oneOf("register class", Word.keywords(RegisterClass.values()));
        target.addressing.put(registers, modes);
        target.addressingByType.keySet().removeIf(listed -> listed.registerClass() == registers);
      }
    }
  }

  private static boolean flag(Word word) {
    if (word.text().contains("=")) {
      throw word.error(word.key() + " takes no value");
    }
    return true;
  }

  private static void scales(Word list, Addressing modes) {
    modes.scales = new ArrayList<>();
    for (Word scale : list.split(",")) {
      if (scale.text().equals("size")) {
        modes.scalesBySize = true;
      } else {
        modes.scales.add(scale.integer(Integer.MIN_VALUE, Integer.MAX_VALUE));
      }
    }
  }

  private void reassociate(List<Word> words) {
    boolean pays = words.get(1).oneOf("answer", new TreeMap<>(Map.of("yes", true, "no", false)));
    for (Word type : words.getFirst().split(",")) {
      target.reassociate.put(type.type(), pays);
    }
  }

  private void share(List<Word> words) {
    Map<String, Unit> units = Word.keywords(Unit.values());
    Unit first = words.getFirst().oneOf("unit", units);
    for (Word word : words) {
      target.sharedUnits.put(word.oneOf("unit", units), first);
    }
  }
}
