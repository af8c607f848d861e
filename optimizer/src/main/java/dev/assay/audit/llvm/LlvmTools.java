package dev.assay.audit.llvm;

import dev.assay.source.InputException;
import dev.assay.source.OutputFile;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs LLVM's command-line tools, and optionally keeps their answers so that each is paid for once.
 */
public final class LlvmTools {
  private static final int NEWEST_VERSION = 30;
  private static final int OLDEST_VERSION = 22;
  private static final int MESSAGE_LINES = 6;

  private final @Nullable Path cache;

  /** With a directory, answers are kept there by tool, arguments and input. */
  public LlvmTools(@Nullable Path cache) {
    this.cache = cache;
  }

  /** What the tool writes to standard output. */
  public String output(String tool, List<String> arguments, String input) {
    return answer(tool, arguments, input, false);
  }

  /** What the tool writes to standard error, as LLVM's analysis printers do. */
  String report(String tool, List<String> arguments, String input) {
    return answer(tool, arguments, input, true);
  }

  private String answer(String tool, List<String> arguments, String input, boolean fromError) {
    try {
      if (cache == null) {
        return run(tool, arguments, input, fromError);
      }
      byte[] key =
          (tool + " " + String.join(" ", arguments) + "\n" + input)
              .getBytes(StandardCharsets.UTF_8);
      Path kept =
          cache.resolve(HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(key)));
      if (!Files.exists(kept)) {
        Files.createDirectories(cache);
        OutputFile.replace(kept, run(tool, arguments, input, fromError));
      }
      return Files.readString(kept);
    } catch (IOException e) {
      throw new InputException("cannot run " + tool + ": " + e);
    } catch (NoSuchAlgorithmException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static String run(String tool, List<String> arguments, String input, boolean fromError)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(find(tool).toString()));
    command.addAll(arguments);
    Path in = Files.createTempFile("assay", ".in");
    Path err = Files.createTempFile("assay", ".err");
    try {
      Files.writeString(in, input);
      Process process =
          new ProcessBuilder(command)
              .redirectInput(in.toFile())
              .redirectError(err.toFile())
              .start();
      String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      int status = process.waitFor();
      String messages = new String(Files.readAllBytes(err), StandardCharsets.UTF_8);
      // LLVM only warns about an unknown processor, and then models another.
      if (status != 0 || messages.contains("is not a recognized")) {
        throw new InputException(
            String.join(" ", command)
                + " failed:\n"
                + messages
                    .lines()
                    .distinct()
                    .limit(MESSAGE_LINES)
                    .collect(Collectors.joining("\n")));
      }
      return fromError ? messages : out;
    } finally {
      Files.delete(in);
      Files.delete(err);
    }
  }

  /** A name without a version may be an old LLVM, so it comes last. */
  private static Path find(String tool) {
    List<String> directories =
        List.of(
            Objects.requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1));
    return Stream.concat(
            IntStream.rangeClosed(OLDEST_VERSION, NEWEST_VERSION)
                .mapToObj(version -> tool + "-" + version),
            Stream.of(tool))
        .flatMap(
            name ->
                directories.stream()
                    .filter(directory -> !directory.isEmpty())
                    .map(directory -> Path.of(directory, name)))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    "this needs LLVM's "
                        + tool
                        + "-"
                        + OLDEST_VERSION
                        + ", which is not on the PATH; Debian has it in llvm-"
                        + OLDEST_VERSION));
  }
}
