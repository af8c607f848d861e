package dev.assay.nodes;

import dev.assay.builtins.Intrinsics;
import dev.assay.builtins.intrinsic.EmptyAssembly;
import dev.assay.ir.BlockAddress;
import dev.assay.ir.CallSite;
import dev.assay.ir.Function;
import dev.assay.ir.FunctionType;
import dev.assay.ir.InlineAsm;
import dev.assay.ir.Names;
import dev.assay.ir.Type;
import dev.assay.ir.Value;
import dev.assay.runtime.Allocation;
import dev.assay.runtime.Builtin;
import dev.assay.runtime.ExternalCall;
import dev.assay.runtime.Fault;
import dev.assay.runtime.Machine;
import dev.assay.runtime.Pointer;
import dev.assay.runtime.Violation;
import dev.assay.semantics.ValueText;
import dev.assay.semantics.contract.CallContract;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds what a call reaches, and checks that the call fits it. */
final class Links {
  private final LoadedProgram program;
  private final Machine machine;
  private long outsideCalls;

  Links(LoadedProgram program) {
    this.program = program;
    this.machine = program.machine();
  }

  /** How many calls have left the module. It is kept only in strict runs. */
  long outsideCalls() {
    return outsideCalls;
  }

  /** Whether the object is the same function in every run, so that a link to it may be kept. */
  static boolean isLasting(Allocation code) {
    return code.kind() == Allocation.Kind.FUNCTION && code.origin() instanceof Function;
  }

  /** The code that a callee operand points to. */
  Allocation codeAt(Object callee) {
    Pointer pointer =
        machine.addresses().resolve((Pointer) machine.choices().require(callee, "the callee"));
    Allocation object = pointer.object();
    if (pointer.isNull()) {
      throw Fault.undefined(Violation.NULL_POINTER, "call through a null pointer");
    }
    if (object.kind() != Allocation.Kind.FUNCTION
        || pointer.offset() != 0
        || object.origin() instanceof BlockAddress) {
      throw Fault.undefined(
              Violation.BAD_CALL,
              "call of " + ValueText.ofScalar(Type.PTR, pointer) + ", which is not a function")
          .about(object);
    }
    return object;
  }

  /** For a site that names its callee. */
  Link direct(CallSite site) {
    if (site.callee() instanceof InlineAsm assembly) {
      Builtin builtin = EmptyAssembly.bind(assembly, site.functionType());
      return toBuiltin(
          site,
          null,
          builtin != null
              ? builtin
              : opaque(
                  site,
                  "asm " + Names.quoted(assembly.code() + " : " + assembly.constraints()),
                  "inline assembly"));
    }
    Function callee = (Function) site.callee();
    return callee.isIntrinsic() ? toIntrinsic(site) : to(codeAt(program.valueOf(callee)), site);
  }

  Link toIntrinsic(CallSite site) {
    Function callee = (Function) site.callee();
    Builtin builtin = Intrinsics.bind(machine, site);
    return toBuiltin(
        site,
        callee,
        builtin != null ? builtin : opaque(site, callee, "the intrinsic " + callee.reference()));
  }

  /** What cannot be run may still be compared, as a call of unknown code. */
  private Builtin opaque(CallSite site, Object code, String what) {
    Builtin builtin =
        machine
            .externals()
            .opaque(
                new ExternalCall(
                    new Allocation(Allocation.Kind.FUNCTION, 0, 0, code),
                    site.functionType(),
                    typesOf(site),
                    site));
    if (builtin == null) {
      throw Fault.unsupported(what);
    }
    return arguments -> {
      outsideCalls++;
      return builtin.call(arguments);
    };
  }

  Link to(Allocation code, CallSite site) {
    return to(code, site.functionType(), typesOf(site), site);
  }

  /**
   * {@code site} is null for a call from outside the module, which may name a copy of a function.
   */
  Link to(Allocation code, FunctionType type, List<Type> argumentTypes, @Nullable CallSite site) {
    Function named = code.origin() instanceof Function function ? function : null;
    Function body = named == null ? null : program.hooks().bodies().apply(named);
    if (body != null && !body.isDeclaration()) {
      return toBody(code, body, type, argumentTypes, site);
    }
    Function known =
        named != null && fits(named.functionType(), type, argumentTypes) ? named : null;
    if (known != null && site != null) {
      checkConvention(known, site);
    }
    return new Link.ToBuiltin(
        machine,
        site,
        code,
        new CallContract(machine, site, argumentTypes, type.result(), known, null),
        outside(new ExternalCall(code, type, argumentTypes, site)));
  }

  Link toBody(
      Allocation code,
      Function body,
      FunctionType type,
      List<Type> argumentTypes,
      @Nullable CallSite site) {
    if (!fits(body.functionType(), type, argumentTypes)) {
      throw Fault.undefined(
          Violation.BAD_CALL,
          body.reference()
              + " has type "
              + body.functionType()
              + ", but is called as "
              + new FunctionType(type.result(), argumentTypes, false));
    }
    if (site != null) {
      checkConvention(body, site);
    }
    FunctionRoot root = program.rootOf(body);
    return new Link.ToBody(
        machine,
        site,
        code,
        new CallContract(machine, site, argumentTypes, type.result(), body, root::summary),
        root);
  }

  private Builtin outside(ExternalCall call) {
    Builtin external = machine.externals().function(call);
    Builtin builtin =
        LongJump.isRoutine(call)
            ? arguments -> LongJump.call(machine, external, arguments)
            : external;
    if (builtin == null) {
      throw Fault.unsupported("the external function @" + call.name());
    }
    return !machine.settings().strict()
        ? builtin
        : arguments -> {
          outsideCalls++;
          return builtin.call(arguments);
        };
  }

  private Link toBuiltin(CallSite site, @Nullable Function callee, Builtin builtin) {
    return new Link.ToBuiltin(
        machine,
        site,
        Allocation.NONE,
        new CallContract(machine, site, typesOf(site), site.functionType().result(), callee, null),
        builtin);
  }

  /** C's calls without a prototype are marked variadic, so only the actual arguments count. */
  private static boolean fits(FunctionType callee, FunctionType called, List<Type> arguments) {
    int fixed = callee.parameters().size();
    return callee.result().equals(called.result())
        && (callee.variadic() ? arguments.size() >= fixed : arguments.size() == fixed)
        && callee.parameters().equals(arguments.subList(0, fixed));
  }

  private static void checkConvention(Function callee, CallSite site) {
    if (!callee.callingConvention().equals(site.callingConvention())) {
      throw Fault.undefined(
          Violation.BAD_CALL,
          callee.reference() + " is called with another calling convention than its own");
    }
  }

  private static List<Type> typesOf(CallSite site) {
    return site.arguments().stream().map(Value::type).toList();
  }
}
