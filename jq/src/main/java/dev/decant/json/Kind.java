package dev.decant.json;

/** What a {@link Value} is, in the order in which jq sorts values. */
public enum Kind {
    NULL("null"),
    FALSE("boolean"),
    TRUE("boolean"),
    NUMBER("number"),
    STRING("string"),
    ARRAY("array"),
    OBJECT("object");

    private final String typeName;

    Kind(String typeName) {
        this.typeName = typeName;
    }

    /** The name that jq's {@code type} gives. */
    public String typeName() {
        return typeName;
    }
}
