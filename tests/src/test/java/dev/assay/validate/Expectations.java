package dev.assay.validate;

import dev.assay.link.IrReader;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Judges files of pairs in this process, and lists the functions by verdict. */
final class Expectations {
  private Expectations() {}

  /** Each judgement under the name of its file and function. */
  static Map<String, Judgement> judge(List<Path> files, ValidationOptions options) {
    Map<String, Judgement> all = new LinkedHashMap<>();
    for (Path file : files) {
      ModuleDiff diff = ModuleDiff.within(IrReader.read(file), options);
      diff.pairs()
          .forEach(pair -> all.put(file.getFileName() + " " + pair.name(), diff.judge(pair)));
    }
    return all;
  }

  static List<String> with(Verdict verdict, Map<String, Judgement> judgements) {
    return judgements.keySet().stream()
        .filter(name -> Objects.requireNonNull(judgements.get(name)).verdict() == verdict)
        .toList();
  }
}
