package dev.assay.builtins.cxx;

import java.util.List;

/**
 * The stream classes and their layout: an {@code istream}, an {@code ostream} or both, then perhaps
 * a buffer, and last the virtual base.
 */
enum StreamClass {
  INPUT("Si", StreamBuffers.IN, ""),
  OUTPUT("So", StreamBuffers.OUT, ""),
  BOTH("Sd", StreamBuffers.IN | StreamBuffers.OUT, ""),
  STRING_INPUT(
      "St7__cxx1119basic_istringstreamIcSt11char_traitsIcESaIcEE",
      StreamBuffers.IN,
      StringBuffers.CLASS),
  STRING_OUTPUT(
      "St7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEE",
      StreamBuffers.OUT,
      StringBuffers.CLASS),
  STRING_BOTH(
      "St7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEE",
      StreamBuffers.IN | StreamBuffers.OUT,
      StringBuffers.CLASS),
  FILE_INPUT("St14basic_ifstreamIcSt11char_traitsIcEE", StreamBuffers.IN, FileBuffers.CLASS),
  FILE_OUTPUT("St14basic_ofstreamIcSt11char_traitsIcEE", StreamBuffers.OUT, FileBuffers.CLASS),
  FILE_BOTH(
      "St13basic_fstreamIcSt11char_traitsIcEE",
      StreamBuffers.IN | StreamBuffers.OUT,
      FileBuffers.CLASS);

  /** An {@code istream} is a virtual table pointer and a count. */
  static final int INPUT_SIZE = 16;

  final String mangled;
  final int mode;
  final String buffer;

  StreamClass(String mangled, int mode, String buffer) {
    this.mangled = mangled;
    this.mode = mode;
    this.buffer = buffer;
  }

  boolean isBoth() {
    return mode == (StreamBuffers.IN | StreamBuffers.OUT);
  }

  /** The mode that is added to whatever a constructor is given. */
  int forcedMode() {
    return isBoth() ? 0 : mode;
  }

  int bufferOffset() {
    return ((mode & StreamBuffers.IN) != 0 ? INPUT_SIZE : 0)
        + ((mode & StreamBuffers.OUT) != 0 ? 8 : 0);
  }

  int stateOffset() {
    return bufferOffset()
        + (buffer.isEmpty()
            ? 0
            : buffer.equals(FileBuffers.CLASS) ? FileBuffers.SIZE : StringBuffers.SIZE);
  }

  /** Where each part with a virtual table pointer of its own starts. */
  List<Integer> parts() {
    return isBoth() ? List.of(0, INPUT_SIZE, stateOffset()) : List.of(0, stateOffset());
  }

  /** The part whose virtual table each entry of the VTT stands for. */
  List<Integer> constructionOrder() {
    if (buffer.isEmpty()) {
      return isBoth() ? List.of(0, 0, 2, 1, 2, 2, 1) : List.of(0, 1);
    }
    return isBoth() ? List.of(0, 0, 0, 2, 1, 2, 2, 1, 2, 1) : List.of(0, 0, 1, 1);
  }

  /** The class's name after {@code _ZTV} or {@code _ZTT}. */
  String typeName() {
    return Member.typeName(mangled);
  }
}
