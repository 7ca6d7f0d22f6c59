package dev.decant.jq;

import java.util.List;
import java.util.random.RandomGenerator;

/** Writes random programs that always end, from templates in which F stands for a filter and P for a path. */
final class ProgramGenerator {
    private static final List<String> LEAVES = words("""
            . ; . ; .a ; .b ; .c ; .a? ; .[]? ; .[] ; .[0]? ; .[-1]? ; .a.b? ; .c[]? ; .[1:]? ; $x ; $y ; $x ; $y ; $x.a? ; \
            $y[]? ; 0 ; 1 ; 2 ; -1 ; 1.50 ; "a" ; "b" ; null ; true ; false ; [] ; {} ; [1,2] ; {"a":1} ; empty ; f ; f ; \
            type ; length? ; tojson ; tostring ; not ; keys? ; add? ; error ; (1,2) ; ("a","b") ; range(2) ; paths ; \
            first(..|scalars) ; to_entries? ; input ; debug ; break $out""");
    private static final List<String> FORMS = words("""
            (F | F) ; (F | F) ; (F | F) ; (F, F) ; [F] ; [F, F] ; {a: F, b: F} ; {(F | tostring): F} ; (F + F) ; \
            ([F] + [F]) ; (F - F) ; (F == F) ; (F < F) ; (F and F) ; (F or F) ; (F // F) ; (F)? ; (F)[F]? ; (F).a ; (F)[] ; \
            "\\(F)-\\(F)" ; (try F catch F) ; if F then F else F end ; select(F) ; map(F)? ; (F as $x | F) ; (F as $y | F) ; \
            (.[]? as $x | F) ; (F as [$x, $y] | F) ; (F as {a: $x} ?// $y | F) ; reduce (F) as $x (F;F) ; \
            foreach (F) as $y (F;F;F) ; (label $out | F) ; first(F) ; limit(2;F) ; any(F;F) ; sort_by(F)? ; \
            (def f: F;F) ; (def g(f): F;g(F)) ; (def g($x;f): F;g(F;F)) ; (def g($x): F;g(F)) ; \
            (def g($n;f): if $n > 0 then F | g($n - 1;F) else F end;g(2;F)) ; (P = F) ; (P |= F) ; (P |= F) ; (P += F) ; \
            (P //= F) ; del(P) ; del(P) ; [path(P)] ; with_entries(P |= F)?""");
    private static final List<String> PATH_LEAVES = words(
            ". ; .a ; .b ; .c ; .a? ; .b? ; .d.e ; .[]? ; .[] ; .[0]? ; .[-1]? ; .[1:]? ; .a.b? ; .[$x]? ; empty");
    private static final List<String> PATH_FORMS = words(
            "(P | P) ; (P | P) ; (P, P) ; (.a, .b | P) ; (P | select(F)) ; P[F]? ; if F then P else P end ; (F as $x | P) ; (P // P) ; first(P)");

    private final RandomGenerator random;

    ProgramGenerator(RandomGenerator random) {
        this.random = random;
    }

    String program() {
        return "def f: .b?; label $out | \"a\" as $x | .c? as $y | " + expand('F', 2 + random.nextInt(3));
    }

    private String expand(char kind, int depth) {
        boolean leaf = depth == 0 || random.nextInt(5) == 0;
        List<String> choices = kind == 'F' ? (leaf ? LEAVES : FORMS) : (leaf ? PATH_LEAVES : PATH_FORMS);
        String template = choices.get(random.nextInt(choices.size()));
        StringBuilder text = new StringBuilder("(");
        for (char character : template.toCharArray()) {
            text.append(character == 'F' || character == 'P' ? expand(character, depth - 1) : character);
        }
        // A call of f inside its own definition would never end.
        String result = text.append(')').toString();
        return template.startsWith("(def f:")
                ? "(def h: f; def f: def f: h; " + result.substring("((def f:".length(), result.length() - 1)
                : result;
    }

    private static List<String> words(String list) {
        return List.of(list.split(" ; "));
    }
}
