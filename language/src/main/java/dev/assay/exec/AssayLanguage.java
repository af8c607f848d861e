package dev.assay.exec;

import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.instrumentation.ProvidedTags;
import com.oracle.truffle.api.instrumentation.StandardTags;

/**
 * LLVM IR as a Truffle language. Evaluating a source loads it as a module, whose functions are then
 * members.
 */
@TruffleLanguage.Registration(
    id = AssayLanguage.ID,
    name = "LLVM IR (Assay)",
    defaultMimeType = AssayLanguage.MIME_TYPE,
    characterMimeTypes = AssayLanguage.MIME_TYPE)
@ProvidedTags({
  StandardTags.RootTag.class,
  StandardTags.RootBodyTag.class,
  StandardTags.StatementTag.class,
  StandardTags.CallTag.class
})
public final class AssayLanguage extends TruffleLanguage<TruffleLanguage.Env> {
  public static final String ID = "assay";
  public static final String MIME_TYPE = "text/x-llvm";

  private static final LanguageReference<AssayLanguage> REFERENCE =
      LanguageReference.create(AssayLanguage.class);

  static AssayLanguage current() {
    return REFERENCE.get(null);
  }

  @Override
  protected Env createContext(Env env) {
    return env;
  }

  /** Executors share a context, and each keeps to one thread at a time. */
  @Override
  protected boolean isThreadAccessAllowed(Thread thread, boolean singleThreaded) {
    return true;
  }
}
