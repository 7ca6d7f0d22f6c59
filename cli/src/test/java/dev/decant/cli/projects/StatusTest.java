package dev.decant.cli.projects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.CommandTest;
import org.junit.jupiter.api.Test;

class StatusTest extends CommandTest {
    @Test
    void anEmptyFolderHasNoTablesAndStaysEmpty() {
        assertThat(decant.output("status")).isEqualTo("table,rows,bytes,inputs,rejects,last_run,result,detail\n");
        assertThat(decant.output("status", "-o", "json")).isEqualToIgnoringWhitespace("[]");
        assertThat(decant.files()).isEmpty();
    }

    @Test
    void showsRunsInputsAndRejects() {
        decant.write("a.json", "{\"n\": 1}\n{\"n\": oops}\n{\"n\": 3}\n");
        decant.run("load", "numbers", "a.json").failed(1);
        decant.run("load", "numbers", "a.json", "--max-rejects", "1").succeeded();

        String json = decant.output("status", "numbers", "-o", "jsonl");

        String summary = "[.rows, .rejects, .columns, [.runs[].result], [.inputs[] | .input, .rows, .rejects]]";
        assertThat(decant.withStdin(json).output("jq", "-c", summary))
                .isEqualTo("[2,1,[{\"column\":\"n\",\"type\":\"bigint\"}],[\"failed\",\"loaded\"],[\"a.json\",2,1]]\n");
        assertThat(decant.output("status", "numbers")).contains("bigint", "line 2", "a.json", "FROM numbers__rejects");
        assertThat(decant.output("status", "numbers", "-o", "csv"))
                .startsWith("input,")
                .contains("\na.json,");
        decant.run("status", "numbres").failed(2, "did you mean numbers?");
    }
}
