package dev.assay.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DamagedInputTest {
  @Test
  void damagedFilesAreAcceptedOrGetALocatedError() throws IOException {
    TextMutator mutator = new TextMutator(ReaderProperty.seeds(RoundTripTest.samples()), 1);
    assertThat(Stream.generate(mutator::next).limit(5_000).filter(ReaderProperty::check).count())
        .isBetween(250L, 2_500L);
  }
}
