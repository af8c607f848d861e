package dev.assay.target;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A type as a price table sees it, written {@code i32}, {@code f64} or {@code v4i32}. */
public record MachineType(boolean floating, int bits, int lanes) {
  private static final Pattern SPELLING =
      Pattern.compile("(?:v([1-9]\\d{0,3}))?([if])([1-9]\\d{0,3})");

  public static MachineType integer(int bits) {
    return new MachineType(false, bits, 1);
  }

  public static MachineType floating(int bits) {
    return new MachineType(true, bits, 1);
  }

  static Optional<MachineType> parse(String text) {
    Matcher match = SPELLING.matcher(text);
    if (!match.matches()) {
      return Optional.empty();
    }
    int lanes = match.group(1) == null ? 1 : Integer.parseInt(match.group(1));
    return Optional.of(
        new MachineType(match.group(2).equals("f"), Integer.parseInt(match.group(3)), lanes));
  }

  public boolean isVector() {
    return lanes > 1;
  }

  public long totalBits() {
    return (long) bits * lanes;
  }

  public MachineType scalar() {
    return withLanes(1);
  }

  public MachineType withLanes(int count) {
    return new MachineType(floating, bits, count);
  }

  public MachineType withBits(int width) {
    return new MachineType(floating, width, lanes);
  }

  public RegisterClass registerClass() {
    return isVector()
        ? RegisterClass.VECTOR
        : floating ? RegisterClass.FLOAT : RegisterClass.INTEGER;
  }

  // Written out because the generated ones cost tens of milliseconds to link at start-up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof MachineType that
        && floating == that.floating
        && bits == that.bits
        && lanes == that.lanes;
  }

  @Override
  public int hashCode() {
    return (bits * 67 + lanes) * 2 + (floating ? 1 : 0);
  }

  @Override
  public String toString() {
    return (isVector() ? "v" + lanes : "") + (floating ? "f" : "i") + bits;
  }
}
