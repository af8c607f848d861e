package dev.assay.exec;

import static java.util.Objects.requireNonNull;

import com.oracle.truffle.api.exception.AbstractTruffleException;
import com.oracle.truffle.api.interop.ExceptionType;
import com.oracle.truffle.api.interop.InteropLibrary;
import com.oracle.truffle.api.interop.UnsupportedMessageException;
import com.oracle.truffle.api.library.ExportLibrary;
import com.oracle.truffle.api.library.ExportMessage;
import com.oracle.truffle.api.source.Source;
import com.oracle.truffle.api.source.SourceSection;
import dev.assay.runtime.Fault;
import dev.assay.source.InputException;
import dev.assay.source.Position;
import org.jspecify.annotations.Nullable;

/** Bad IR, or a run that did not return, as a guest exception. */
@ExportLibrary(InteropLibrary.class)
final class PolyglotFailure extends AbstractTruffleException {
  private static final long serialVersionUID = 1L;

  private final ExceptionType type;
  private final int status;
  private final transient @Nullable SourceSection section;

  private PolyglotFailure(
      String message, ExceptionType type, int status, @Nullable SourceSection section) {
    super(message);
    this.type = type;
    this.status = status;
    this.section = section;
  }

  static PolyglotFailure ofInput(InputException error, @Nullable Source source) {
    Position position = error.position();
    SourceSection section =
        source == null || position == null || position.line() > source.getLineCount()
            ? null
            : source.createSection(position.line());
    return new PolyglotFailure(
        requireNonNull(error.getMessage()), ExceptionType.PARSE_ERROR, 0, section);
  }

  static PolyglotFailure of(Outcome outcome) {
    return switch (outcome) {
      case Outcome.Exited(int status) ->
          new PolyglotFailure(
              "the program exited with status " + status, ExceptionType.EXIT, status, null);
      case Outcome.Faulted(Fault fault) ->
          new PolyglotFailure(FaultReport.of(fault), ExceptionType.RUNTIME_ERROR, 0, null);
      case Outcome.Unwound _, Outcome.Returned _ ->
          new PolyglotFailure(
              "an exception left the function", ExceptionType.RUNTIME_ERROR, 0, null);
    };
  }

  @ExportMessage
  ExceptionType getExceptionType() {
    return type;
  }

  @ExportMessage
  int getExceptionExitStatus() throws UnsupportedMessageException {
    if (type != ExceptionType.EXIT) {
      throw UnsupportedMessageException.create();
    }
    return status;
  }

  @ExportMessage
  boolean hasSourceLocation() {
    return section != null;
  }

  @ExportMessage
  SourceSection getSourceLocation() throws UnsupportedMessageException {
    if (section == null) {
      throw UnsupportedMessageException.create();
    }
    return section;
  }
}
