package dev.assay.ir;

/** What the things that a function refers to become when its body is copied elsewhere. */
public interface Mapping {
  /** Changes nothing. */
  Mapping IDENTITY =
      new Mapping() {
        @Override
        public Constant constant(Constant constant) {
          return constant;
        }

        @Override
        public MetadataNode node(MetadataNode node) {
          return node;
        }
      };

  Constant constant(Constant constant);

  MetadataNode node(MetadataNode node);
}
