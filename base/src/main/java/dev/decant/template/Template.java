package dev.decant.template;

import dev.decant.error.DecantException;
import dev.decant.template.Piece.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Text with placeholders. Immutable. {@code $$} before a brace is a literal {@code $}. */
public final class Template {
    private static final String OPENING = "${";

    /** One more than the placeholders: what stands before, between and after them. */
    private final List<String> literals;

    private final List<Placeholder> placeholders;

    private Template(List<String> literals, List<Placeholder> placeholders) {
        this.literals = literals;
        this.placeholders = placeholders;
    }

    /**
     * Parses the text.
     *
     * @throws DecantException if a placeholder is malformed
     */
    public static Template parse(String text) {
        List<String> literals = new ArrayList<>();
        List<Placeholder> placeholders = new ArrayList<>();
        StringBuilder literal = new StringBuilder();
        int position = 0;
        for (int start = text.indexOf(OPENING); start >= 0; start = text.indexOf(OPENING, position)) {
            literal.append(text, position, start);
            if (start > position && text.charAt(start - 1) == '$') {
                literal.append('{');
                position = start + OPENING.length();
                continue;
            }
            int end = text.indexOf('}', start);
            if (end < 0) {
                throw DecantException.usage("a ${ is never closed", "add its }, or write $${ for a literal ${");
            }
            literals.add(literal.toString());
            literal.setLength(0);
            placeholders.add(Placeholder.parse(text.substring(start + OPENING.length(), end)));
            position = end + 1;
        }
        literals.add(literal.append(text, position, text.length()).toString());
        return new Template(literals, placeholders);
    }

    /**
     * Fills in the values, each encoded for its place, and tells the variables' {@code Secrets} of those it uses.
     *
     * @throws DecantException if a name has no value, or a value cannot stand there
     */
    public Rendered render(Variables variables, Placement placement) {
        return Encoder.encode(pieces(variables, placement), placement, variables);
    }

    List<Piece> pieces(Variables variables, Placement placement) {
        boolean startsWithBase = switch (placement) {
            case LOCATION, GLOB -> true;
            case JSON -> placeholders.size() == 1 && String.join("", literals).isBlank();
            case REGEX -> placeholders.size() == 1 && literals.get(1).isEmpty();
            default -> false;
        };
        List<Piece> pieces = new ArrayList<>();
        addPieces(pieces, variables, Kind.LITERAL, startsWithBase);
        return pieces;
    }

    /** Returns the names written in this template, such as {@code year}, {@code date} and {@code env.KEY}. */
    public Set<String> names() {
        return placeholders.stream().map(Placeholder::name).collect(Collectors.toUnmodifiableSet());
    }

    private void addPieces(List<Piece> pieces, Variables variables, Kind kindOfText, boolean startsWithBase) {
        for (int index = 0; index < literals.size(); index++) {
            if (!literals.get(index).isEmpty()) {
                pieces.add(new Piece(kindOfText, literals.get(index)));
            }
            if (index < placeholders.size()) {
                addValue(pieces, placeholders.get(index), variables, startsWithBase && pieces.isEmpty());
            }
        }
    }

    private static void addValue(List<Piece> pieces, Placeholder placeholder, Variables variables, boolean isBase) {
        if (placeholder.isEnvironment()) {
            pieces.add(new Piece(Kind.SECRET, placeholder.environmentName()));
            return;
        }
        String value = variables.values().get(placeholder.name());
        if (value != null) {
            pieces.add(new Piece(placeholder.needsDate() ? Kind.VARIABLE : Kind.VALUE, placeholder.apply(value)));
        } else if (placeholder.needsDate()) {
            String text = variables
                    .definition(placeholder.name())
                    .render(variables, Placement.TEXT)
                    .name();
            pieces.add(new Piece(Kind.VARIABLE, placeholder.apply(text)));
        } else {
            Template definition = variables.definition(placeholder.name());
            definition.addPieces(pieces, variables, isBase ? Kind.LITERAL : Kind.VARIABLE, isBase);
        }
    }

    /** The template that stands for just this text. */
    public static String escape(String text) {
        return text.replace(OPENING, "$" + OPENING);
    }
}
