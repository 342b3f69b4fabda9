/**
 * Refuses to spread or destructure what is no array. Babel's loose mode, which Cocos Creator applies
 * to dependencies, takes every such value for an array, and so gets a `Set` or an iterator wrong.
 */
export default {
  meta: {
    type: 'problem',
    messages: { notAnArray: "Babel's loose mode takes this for an array. Use Array.from()." },
  },
  create(context) {
    const services = context.sourceCode.parserServices;
    const checker = services.program.getTypeChecker();
    const isArray = (type) =>
      type.isUnion()
        ? type.types.every(isArray)
        : checker.isArrayLikeType(checker.getBaseConstraintOfType(type) ?? type);
    const requireArray = (node) => {
      if (!isArray(checker.getNonNullableType(services.getTypeAtLocation(node))))
        context.report({ node, messageId: 'notAnArray' });
    };
    return {
      ':not(ObjectExpression) > SpreadElement': ({ argument }) => requireArray(argument),
      ArrayPattern(pattern) {
        const { parent } = pattern;
        // The type of an assignment's pattern is that of its targets, and not of the value.
        requireArray(parent.type === 'AssignmentExpression' ? parent.right : pattern);
      },
    };
  },
};
