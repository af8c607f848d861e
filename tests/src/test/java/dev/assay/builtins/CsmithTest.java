package dev.assay.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sample of {@code bench.CsmithSurvey}. */
class CsmithTest {
  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 5})
  void givesTheNativeChecksum(int seed, @TempDir Path directory) throws IOException {
    assertThat(new CsmithProgram(seed, directory).check())
        .isEqualTo(new CsmithProgram.Result(CsmithProgram.Verdict.SAME_CHECKSUM, ""));
  }

  @Test
  void aPointerIntoAPackedStructIsMisaligned(@TempDir Path directory) throws IOException {
    assertThat(new CsmithProgram(164, directory).check().verdict())
        .isEqualTo(CsmithProgram.Verdict.CONFIRMED_UNDEFINED);
  }
}
