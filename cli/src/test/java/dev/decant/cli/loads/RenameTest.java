package dev.decant.cli.loads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.CommandTest;
import org.junit.jupiter.api.Test;

class RenameTest extends CommandTest {
    @Test
    void twoSpellingsFillOneColumn() {
        decant.write("in/a.csv", "id,email,at_city\n1,a@x,Rome\n");
        decant.write("in/b.csv", "id,E-Mail,at_city\n2,b@x,Oslo\n");
        decant.write("in/c.json", "{\"id\":3,\"e_mail\":\"c@x\",\"at\":{\"town\":\"Bern\"}}\n".repeat(3));

        decant.load("t", "in", "--rename", "e_mail=email,at_town=at_city").succeeded();

        assertThat(decant.rows("SELECT DISTINCT * FROM t ORDER BY id"))
                .containsExactly("1,a@x,Rome", "2,b@x,Oslo", "3,c@x,Bern");
        assertThat(decant.output("cat", "in/b.csv", "--rename", "E-Mail=email")).startsWith("id,email,at_city");
    }

    @Test
    void aRowWithBothSpellingsLosesNeither() {
        decant.write("a.csv", "mail,email\n1,2\n");
        decant.write("a.json", "{\"mail\":1,\"email\":2}");

        decant.load("t", "a.csv", "--rename", "mail=email").failed(1, "both mail");
        decant.load("t", "a.json", "--rename", "mail=email").failed(1, "both mail");
    }
}
