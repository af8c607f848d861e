package dev.assay.exec;

import com.oracle.truffle.api.CallTarget;
import com.oracle.truffle.api.Option;
import com.oracle.truffle.api.TruffleLanguage;
import com.oracle.truffle.api.frame.VirtualFrame;
import com.oracle.truffle.api.instrumentation.ProvidedTags;
import com.oracle.truffle.api.instrumentation.StandardTags;
import com.oracle.truffle.api.nodes.RootNode;
import com.oracle.truffle.api.source.Source;
import dev.assay.builtins.Host;
import dev.assay.ir.IrModule;
import dev.assay.link.IrReader;
import dev.assay.nodes.Tier;
import dev.assay.runtime.Limits;
import dev.assay.source.InputException;
import org.graalvm.options.OptionCategory;
import org.graalvm.options.OptionDescriptors;
import org.graalvm.options.OptionKey;
import org.graalvm.options.OptionStability;

/**
 * LLVM IR as a Truffle language. Evaluating a source loads it as a module and runs its
 * constructors; its functions are then members.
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
public final class AssayLanguage extends TruffleLanguage<PolyglotScope> {
  public static final String ID = "assay";
  public static final String MIME_TYPE = "text/x-llvm";

  @Option(
      name = "MaxSteps",
      help = "The most instructions that one call may execute.",
      category = OptionCategory.USER,
      stability = OptionStability.STABLE)
  static final OptionKey<Long> MAX_STEPS = new OptionKey<>(Limits.UNLIMITED);

  @Option(
      name = "Seed",
      help = "Decides undef, freeze and the bits of NaNs.",
      category = OptionCategory.USER,
      stability = OptionStability.STABLE)
  static final OptionKey<Long> SEED = new OptionKey<>(0L);

  @Option(
      name = "Bytecode",
      help = "Compiles hot code without Graal. Tools then cannot see it, nor can it be cancelled.",
      category = OptionCategory.USER,
      stability = OptionStability.STABLE)
  static final OptionKey<Boolean> BYTECODE = new OptionKey<>(false);

  private static final LanguageReference<AssayLanguage> LANGUAGE =
      LanguageReference.create(AssayLanguage.class);
  private static final ContextReference<PolyglotScope> SCOPE =
      ContextReference.create(AssayLanguage.class);

  static AssayLanguage current() {
    return LANGUAGE.get(null);
  }

  @Override
  protected PolyglotScope createContext(Env env) {
    return new PolyglotScope(
        env,
        ExecutionOptions.DEFAULT
            .withHost(new Host(env.in(), env.out(), env.err(), null))
            .withTier(env.getOptions().get(BYTECODE) ? Tier.BYTECODE : Tier.GRAAL)
            .withSeed(env.getOptions().get(SEED))
            .withLimits(Limits.DEFAULT.withFuel(env.getOptions().get(MAX_STEPS))));
  }

  @Override
  protected CallTarget parse(ParsingRequest request) {
    Source source = request.getSource();
    IrModule module;
    try {
      module = IrReader.read(source.getName(), source.getCharacters().toString());
    } catch (InputException e) {
      throw PolyglotFailure.ofInput(e, source);
    }
    return new RootNode(this) {
      @Override
      public Object execute(VirtualFrame frame) {
        return SCOPE.get(this).load(module, source);
      }

      @Override
      public boolean isInternal() {
        return true;
      }
    }.getCallTarget();
  }

  @Override
  protected Object getScope(PolyglotScope scope) {
    return scope;
  }

  @Override
  protected OptionDescriptors getOptionDescriptors() {
    return new AssayLanguageOptionDescriptors();
  }

  /**
   * Executors share a context, and each keeps to one thread at a time. A polyglot module takes a
   * lock.
   */
  @Override
  protected boolean isThreadAccessAllowed(Thread thread, boolean singleThreaded) {
    return true;
  }
}
