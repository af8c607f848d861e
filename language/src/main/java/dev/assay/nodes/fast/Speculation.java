package dev.assay.nodes.fast;

import com.oracle.truffle.api.CompilerDirectives;
import com.oracle.truffle.api.CompilerDirectives.CompilationFinal;

/** Something that bets on the usual case, and remembers having lost. */
public class Speculation {
  @CompilationFinal private boolean lost;

  /** Code after this call is left out of compilations until the call has been made. */
  public final void lose() {
    if (!lost) {
      CompilerDirectives.transferToInterpreterAndInvalidate();
      lost = true;
    }
  }

  final Bail bail() {
    lose();
    return Bail.INSTANCE;
  }
}
