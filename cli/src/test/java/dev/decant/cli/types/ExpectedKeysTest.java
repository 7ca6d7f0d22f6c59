package dev.decant.cli.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Records that go straight into columns give the table that they give as values, which a jq program forces. */
class ExpectedKeysTest {
    private static final int BYTES = 2_500_000;
    private static final List<String> DAMAGE =
            List.of(",", "}", "{", "\"", " ", "\\", "0", "-", ".", "e", "x", "", ":");

    @TempDir
    Path folder;

    private Random random;
    private int oddity;
    private String comma;
    private String colon;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void rowsAndRejectsAreThoseOfTheParsedValues(int seed) {
        random = new Random(seed * 7919L);
        oddity = seed == 1 ? 8 : 200;
        comma = seed == 3 ? ",\n  " : seed == 2 ? " , " : ",";
        colon = seed % 2 == 0 ? " : " : ":";
        StringBuilder text = new StringBuilder();
        for (int id = 0; text.length() < BYTES; id++) {
            text.append(id > 10 && random.nextInt(300) == 0 ? damaged(record(id)) : record(id));
            text.append(random.nextInt(50) == 0 && seed != 3 ? " " : "\n");
        }
        Decant decant = Decant.in(folder);
        decant.write("a.json", text.toString());
        String types = seed == 4 ? "place=json,count=bigint" : "id=text";
        decant.run("load", "quick", "a.json", "--max-rejects", "100%", "--types", types);
        decant.run("load", "slow", "a.json", "--max-rejects", "100%", "--types", types, "--jq", ".");

        assertThat(decant.rows("DESCRIBE quick")).hasSizeGreaterThan(8).isEqualTo(decant.rows("DESCRIBE slow"));
        assertThat(decant.rows("FROM quick")).hasSizeGreaterThan(5000).isEqualTo(decant.rows("FROM slow"));
        assertThat(decant.rows("SELECT line, reason FROM quick__rejects"))
                .isNotEmpty()
                .isEqualTo(decant.rows("SELECT line, reason FROM slow__rejects"));
    }

    private String record(int id) {
        String place = object(
                member("city", text()),
                member("at", object(member("x", random.nextInt(900) / 8.0), member("y", -random.nextInt(90)))),
                member("open", random.nextBoolean()));
        return object(
                member("id", id),
                member("_id", "{\"$oid\":\"k" + random.nextInt(99) + "\"}"),
                member("place", place),
                member("a key that is longer than two words", text()),
                member("tags", "[" + String.join(comma, Collections.nCopies(random.nextInt(3), text())) + "]"),
                member("count", random.nextInt(20) == 0 ? "1e2" : random.nextInt(5)),
                member("either", random.nextInt(30) == 0 ? text() : object(member("n", 1))),
                member("items", "[" + object(member("q", random.nextInt(9))) + "]"),
                member(id < 6000 ? "early" : "l\\u0061te", random.nextInt(1000)));
    }

    private String text() {
        return List.of("\"a\"", "\"\"", "\"b\\n\\\"c\"", "\"été\"", "\"}, \\\"id\\\":\"")
                .get(random.nextInt(5));
    }

    private String member(String key, Object value) {
        return '"' + key + '"' + colon + (random.nextInt(25) == 0 ? "null" : value);
    }

    /** Now and then a key is missing, out of its place, or there twice. */
    private String object(String... all) {
        List<String> members = new ArrayList<>(List.of(all));
        int at = random.nextInt(all.length);
        switch (random.nextInt(4 * oddity)) {
            case 0 -> Collections.shuffle(members, random);
            case 1 -> members.add(at, all[at]);
            case 2 -> members.add(all[at].substring(0, all[at].indexOf(colon)) + colon + "null");
            default -> members.removeIf(member -> random.nextInt(12) == 0);
        }
        return "{" + String.join(comma, members) + "}";
    }

    private String damaged(String record) {
        int at = random.nextInt(record.length() + 1);
        return record.substring(0, at)
                + DAMAGE.get(random.nextInt(DAMAGE.size()))
                + record.substring(Math.min(record.length(), at + random.nextInt(2)));
    }
}
