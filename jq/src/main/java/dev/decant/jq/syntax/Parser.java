package dev.decant.jq.syntax;

import dev.decant.jq.syntax.Syntax.Form;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses directives, definitions, pipes, bindings and operators; {@link TermParser} reads their operands. */
public final class Parser {
    private static final int ALTERNATIVE = 1;
    private static final int ASSIGNMENT = 2;
    private static final int COMPARISON = 5;

    private final Tokens tokens;
    private final TermParser terms;

    private Parser(Tokens tokens) {
        this.tokens = tokens;
        this.terms = new TermParser(tokens, this);
    }

    /** Parses a program or a module; one without a final filter gets {@code .} as such. */
    public static Unit parse(String file, String text) {
        return new Parser(new Tokens(new Lexer(file, text))).unit();
    }

    private Unit unit() {
        Syntax metadata = null;
        if (tokens.accept("module")) {
            metadata = query();
            tokens.expect(";");
        }
        List<Unit.Import> imports = new ArrayList<>();
        while (tokens.at("import") || tokens.at("include")) {
            imports.add(directive());
        }
        Syntax body = topLevel();
        tokens.expect(Token.Type.END, "end of file");
        return new Unit(metadata, imports, body);
    }

    private Syntax topLevel() {
        if (tokens.at("def")) {
            return definition(true);
        }
        if (tokens.at(Token.Type.END)) {
            return Syntax.of(Form.IDENTITY, tokens.peek().span());
        }
        if (!terms.atStart() && !tokens.at("label")) {
            throw tokens.unexpected("end of file");
        }
        return query();
    }

    private Unit.Import directive() {
        boolean aliased = tokens.take().is("import");
        Syntax path = terms.string("text");
        if (path.form() != Form.TEXT) {
            throw new ProgramError("Import path must be constant", path.span());
        }
        String alias = "";
        boolean data = false;
        if (aliased) {
            tokens.expect("as");
            data = tokens.at(Token.Type.VARIABLE);
            alias = tokens.expect(data ? Token.Type.VARIABLE : Token.Type.NAME, "IDENT or BINDING")
                    .text();
        }
        @Nullable Syntax metadata = tokens.at(";") ? null : query();
        tokens.expect(";");
        return new Unit.Import(path, alias, data, metadata);
    }

    Syntax query() {
        Span start = tokens.peek().span();
        List<Syntax> items = new ArrayList<>();
        do {
            items.add(item());
        } while (tokens.accept(","));
        Syntax left = items.size() == 1 ? items.get(0) : new Syntax(Form.COMMA, tokens.since(start), "", items);
        if (!tokens.accept("|")) {
            return left;
        }
        Syntax right = query();
        return Syntax.of(Form.PIPE, tokens.since(start), left, right);
    }

    /** Definitions, labels and bindings reach as far to the right as they can. */
    private Syntax item() {
        Span start = tokens.peek().span();
        if (tokens.at("def")) {
            return definition(false);
        }
        if (tokens.accept("label")) {
            String name = tokens.expect(Token.Type.VARIABLE, "BINDING").text();
            tokens.expect("|");
            return Syntax.named(Form.LABEL, start, name, query());
        }
        Syntax source = expression();
        if (!tokens.accept("as")) {
            return source;
        }
        Syntax patterns = patterns();
        tokens.expect("|");
        return Syntax.of(Form.BIND, start, source, patterns, query());
    }

    private Syntax definition(boolean topLevel) {
        tokens.expect("def");
        Token name = tokens.expect(Token.Type.NAME, "IDENT");
        List<Syntax> parameters = new ArrayList<>();
        if (tokens.accept("(")) {
            do {
                boolean value = tokens.at(Token.Type.VARIABLE);
                Token parameter = tokens.expect(value ? Token.Type.VARIABLE : Token.Type.NAME, "IDENT or BINDING");
                parameters.add(Syntax.named(value ? Form.VARIABLE : Form.CALL, parameter.span(), parameter.text()));
            } while (tokens.accept(";"));
            tokens.expect(")");
        }
        tokens.expect(":");
        Syntax body = query();
        tokens.expect(";");
        Syntax list = new Syntax(Form.LIST, name.span(), "", parameters);
        return Syntax.named(Form.DEFINE, name.span(), name.text(), list, body, topLevel ? topLevel() : query());
    }

    Syntax expression() {
        return operators(ALTERNATIVE);
    }

    private Syntax operators(int weakest) {
        Span start = tokens.peek().span();
        Syntax left = terms.term();
        for (int level = precedence(tokens.peek()); level >= weakest; level = precedence(tokens.peek())) {
            String operator = tokens.take().text();
            if (operator.equals("?//")) {
                // Outside a pattern this can only be an optional term before an alternative.
                left = TermParser.optional(left);
                operator = "//";
            }
            Syntax right = operators(level == ALTERNATIVE ? level : level + 1);
            if ((level == ASSIGNMENT || level == COMPARISON) && precedence(tokens.peek()) == level) {
                throw tokens.unexpected("");
            }
            Form form = level == ASSIGNMENT ? Form.ASSIGN : Form.BINARY;
            left = Syntax.named(form, tokens.since(start), operator, left, right);
        }
        return left;
    }

    private static int precedence(Token token) {
        if (token.type() != Token.Type.SYMBOL && token.type() != Token.Type.KEYWORD) {
            return 0;
        }
        return switch (token.text()) {
            case "//", "?//" -> ALTERNATIVE;
            case "=", "|=", "+=", "-=", "*=", "/=", "%=", "//=" -> ASSIGNMENT;
            case "or" -> 3;
            case "and" -> 4;
            case "==", "!=", "<", "<=", ">", ">=" -> COMPARISON;
            case "+", "-" -> 6;
            case "*", "/", "%" -> 7;
            default -> 0;
        };
    }

    Syntax patterns() {
        Span start = tokens.peek().span();
        List<Syntax> alternatives = new ArrayList<>();
        do {
            alternatives.add(pattern());
        } while (tokens.accept("?//"));
        return new Syntax(Form.LIST, start, "", alternatives);
    }

    private Syntax pattern() {
        Span start = tokens.peek().span();
        List<Syntax> parts = new ArrayList<>();
        if (tokens.accept("[")) {
            do {
                parts.add(pattern());
            } while (tokens.accept(","));
            tokens.expect("]");
            return new Syntax(Form.ARRAY_PATTERN, start, "", parts);
        }
        if (tokens.accept("{")) {
            do {
                memberPattern(parts);
            } while (tokens.accept(","));
            tokens.expect("}");
            return new Syntax(Form.OBJECT_PATTERN, start, "", parts);
        }
        return Syntax.named(
                Form.VARIABLE,
                start,
                tokens.expect(Token.Type.VARIABLE, "BINDING or '[' or '{'").text());
    }

    private void memberPattern(List<Syntax> parts) {
        if (!tokens.at(Token.Type.VARIABLE)) {
            parts.add(terms.key());
            tokens.expect(":");
            parts.add(pattern());
            return;
        }
        Token name = tokens.take();
        Syntax key = Syntax.named(Form.TEXT, name.span(), name.text());
        parts.add(key);
        parts.add(Syntax.named(Form.VARIABLE, name.span(), name.text()));
        if (tokens.accept(":")) {
            parts.add(key);
            parts.add(pattern());
        }
    }
}
