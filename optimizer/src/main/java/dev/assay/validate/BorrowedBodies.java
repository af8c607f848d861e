package dev.assay.validate;

import dev.assay.ir.Attachments;
import dev.assay.ir.Function;
import dev.assay.ir.GlobalValue;
import dev.assay.ir.IrModule;
import dev.assay.ir.Linkage;
import dev.assay.link.Extractor;
import dev.assay.link.Linker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An optimizer drops an {@code available_externally} definition once it has inlined what it wants.
 * The calls that remain still reach the same code, so the target gets it back.
 */
final class BorrowedBodies {
  private BorrowedBodies() {}

  /** The target with the definitions that it only declares; itself if there are none. */
  static IrModule restore(IrModule source, IrModule target) {
    List<GlobalValue> dropped =
        source.globals().stream()
            .filter(global -> global.linkage() == Linkage.AVAILABLE_EXTERNALLY)
            .filter(global -> declarationIn(target, global) != null)
            .toList();
    if (dropped.isEmpty()) {
      return target;
    }
    Extractor extractor = new Extractor(source);
    dropped.forEach(extractor::add);
    IrModule bodies = extractor.extract();
    bodies.setLayout(target.layout());
    for (GlobalValue global : bodies.globals()) {
      if (!global.isDeclaration() && !global.linkage().isLocal()) {
        global.setLinkage(Linkage.AVAILABLE_EXTERNALLY);
      }
      // The target's callers rely on what the optimizer learned from the body.
      if (global instanceof Function body
          && declarationIn(target, global) instanceof Function declared) {
        body.setAttributes(declared.attributes());
      }
    }
    // Their type tags would be strangers to the target's, and so alias none of them.
    for (Function body : bodies.definitions()) {
      body.instructions()
          .forEach(each -> each.setMetadata(each.metadata().with(Attachments.TBAA, null)));
    }
    return Linker.link(List.of(target, bodies));
  }

  private static @Nullable GlobalValue declarationIn(IrModule target, GlobalValue global) {
    GlobalValue named = target.global(global.name());
    return named != null && named.isDeclaration() ? named : null;
  }
}
