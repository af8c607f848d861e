package dev.assay.bench;

import dev.assay.fuzz.Hunt;
import dev.assay.fuzz.PlantedFault;
import dev.assay.fuzz.Subject;
import dev.assay.fuzz.trial.OutsideTool;
import dev.assay.fuzz.trial.Tally.Count;
import dev.assay.pass.Pass;
import dev.assay.pipeline.PassList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * {@code PlantedFaults SEED DIR [WORD]} times how long one thread takes to find and reduce each of
 * some faults, planted among Assay's passes or in a wrapper round {@code opt-22}. CPU time, that of
 * tools included, is read from Linux's {@code /proc}. WORD picks the faults whose line holds it.
 */
public final class PlantedFaults {
  private static final String OPT = "opt-22 -passes=sroa,early-cse,simplifycfg -S";
  private static final List<String> WRAPPERS =
      List.of(
          OPT + " | sed 's/ ashr / lshr /'",
          OPT + " | sed 's/ = mul i/ = mul nsw i/'",
          OPT + " | sed 's/icmp uge/icmp ugt/'",
          OPT + " | sed '/store i16/d'",
          OPT + " | sed 's/ sext i8/ zext i8/'",
          OPT + " | sed 's/ = urem / = uremainder /'",
          "in=$(cat); case $in in *'@llvm.ctpop'*) kill -SEGV $$;; esac; printf '%s\\n' \"$in\" | "
              + OPT,
          "in=$(cat); case $in in *'@llvm.fshl'*) sleep 1000;; esac; printf '%s\\n' \"$in\" | "
              + OPT);

  private PlantedFaults() {}

  private static double cpuSeconds() throws IOException {
    String afterName = Files.readString(Path.of("/proc/self/stat")).replaceFirst(".*\\) ", "");
    return Stream.of(afterName.split(" ")).skip(11).limit(4).mapToLong(Long::parseLong).sum()
        / 100.0;
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Map<String, Subject> subjects = new LinkedHashMap<>();
    for (PlantedFault fault : PlantedFault.values()) {
      subjects.put(
          fault.name(),
          Hunt.passes(
              Stream.of(
                      PassList.parse("sroa,early-cse"),
                      List.<Pass>of(fault),
                      PassList.parse("instsimplify,dce"))
                  .flatMap(List::stream)
                  .toList()));
    }
    WRAPPERS.forEach(
        command ->
            subjects.put(
                command.replace(OPT, "opt"),
                new Subject.Outside(OutsideTool.probe(command, Duration.ofSeconds(10)), false)));
    subjects.keySet().removeIf(name -> arguments.length > 2 && !name.contains(arguments[2]));
    Path directory = Files.createDirectories(Path.of(arguments[1]));
    for (Map.Entry<String, Subject> subject : subjects.entrySet()) {
      double before = cpuSeconds();
      Hunt hunt =
          Hunt.run(
              subject.getValue(),
              Long.parseLong(arguments[0]),
              50_000,
              Duration.ofHours(1),
              directory);
      System.out.printf(
          "%5.1f s CPU %5.1f s %6d functions  %s  %s%n",
          cpuSeconds() - before,
          hunt.tally().get(Count.MILLISECONDS) / 1e3,
          hunt.tally().get(Count.FUNCTIONS),
          hunt.reports().stream()
              .map(report -> report.instructions() + " instructions, " + report.name())
              .findFirst()
              .orElse("NOT FOUND"),
          subject.getKey());
    }
  }
}
