package dev.decant.cli.queries;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.harness.CommandTest;
import dev.decant.destination.TableName;
import dev.decant.schema.Part;
import dev.decant.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiffTest extends CommandTest {
    @Test
    void withAKeyAChangedRowIsShownBeforeAndAfter() {
        replace("id,v\n1,same\n2,old\n3,gone\n5,\n");
        replace("id,v\n5,\n4,new\n2,\n1,same\n");

        assertThat(diff("--key", "ID"))
                .containsExactly("change,id,v", "before,2,old", "after,2,", "removed,3,gone", "added,4,new");
        assertThat(diff("--key", "id", "--show", "counts")).endsWith("1,2,4,4,1,1,1");
        assertThat(diff("--show", "counts")).endsWith("1,2,4,4,2,,2");
        assertThat(diff("2", "1", "--key", "id", "-o", "jsonl"))
                .contains("{\"change\":\"added\",\"id\":3,\"v\":\"gone\"}");
        decant.output("diff", "t", "--out", "changes.parquet");
        assertThat(decant.rows("SELECT sum(id) FROM 'changes.parquet'")).containsExactly("11");
    }

    @Test
    void aRowCountsAsOftenAsItOccurs() {
        replace("change,surplus\na,1\na,1\na,1\nb,1\n");
        replace("change,surplus\na,1\nb,1\nb,1\n");

        assertThat(diff()).containsExactly("_change,change,surplus", "removed,a,1", "removed,a,1", "added,b,1");
        decant.run("diff", "t", "--key", "change").failed(2, "does not identify a row", "have a");
    }

    @Test
    void columnsMayComeGoAndChangeTheirTypes() {
        replace("id,wider,big,code,late,gone\n1,1,9007199254740993,7,,\n2,2,1,8,,x\n");
        replace("id,wider,big,code,late,new\n1,1.0,0.5,7,,\n2,2.5,1.5,x,3,y\n");

        assertThat(diff("--show", "columns"))
                .containsExactly(
                        "change,column,before,after",
                        "changed,wider,bigint,double",
                        "changed,big,bigint,double",
                        "changed,code,bigint,text",
                        "changed,late,text,bigint",
                        "added,new,,text",
                        "removed,gone,text,");
        assertThat(diff("--key", "id"))
                .containsExactly(
                        "change,id,wider,big,code,late,new,gone",
                        "before,1,1.0,9007199254740993,7,,,",
                        "after,1,1.0,0.5,7,,,",
                        "before,2,2.0,1,8,,,x",
                        "after,2,2.5,1.5,x,3,y,");
    }

    @Test
    void aWiderTypeOrANewColumnChangesNoStoredRow() {
        decant.write("a.json", "{\"n\":1,\"tags\":[{\"k\":1}],\"day\":\"2024-01-01\"}");
        decant.load("t", "*.json").succeeded();
        decant.write("b.json", "{\"n\":0.5,\"tags\":[{\"k\":1.5,\"j\":2}],\"day\":\"2024-01-01 10:00:00\",\"x\":1}");
        decant.load("t", "*.json", "--allow-drift").succeeded();

        assertThat(diff("--show", "counts")).endsWith("1,2,1,2,1,,0");
    }

    @Test
    void rejectsHaveVersionsToo() {
        decant.write("a.json", "{\"n\":1}");
        decant.load("t", "*.json").succeeded();
        decant.write("b.json", "{\"n\":2}");
        decant.load("t", "*.json").succeeded();
        assertThat(decant.output("diff", "t__rejects")).isEqualTo("change\n");

        decant.write("c.json", "{\"n\":3}\n{oops}\n");
        decant.load("t", "*.json", "--max-rejects", "1").succeeded();
        assertThat(decant.output("diff", "t__rejects")).contains("\nadded,c.json,2,");
    }

    @Test
    void onlyThePartsThatDifferAreRead() throws IOException {
        String[] merge = {"t.csv", "--mode", "merge", "--key", "id", "--partition", "day"};
        decant.write(
                "t.csv",
                IntStream.range(0, 1000)
                        .mapToObj(id -> id + "," + id / 100 + ",old\n")
                        .collect(joining("", "id,day,v\n", "")));
        decant.load("t", merge).succeeded();
        decant.write(
                "t.csv", IntStream.range(0, 10).mapToObj(id -> id + ",0,new\n").collect(joining("", "id,day,v\n", "")));
        decant.load("t", merge).succeeded();
        List<Part> untouched = Warehouse.at(folder).history(TableName.parse("t")).table().parts().stream()
                .filter(part -> !part.partition().endsWith("=0"))
                .toList();
        for (Part part : untouched) {
            Files.writeString(part.file(), "unreadable");
        }

        assertThat(untouched).hasSize(9);
        assertThat(diff("--key", "id", "--show", "counts")).endsWith("1,2,1000,1000,0,10,0");
    }

    @Test
    void editsAreFoundInAnyRowGroupOfALargePart() {
        decant.output("sql", "SELECT i AS id, i % 7 AS v FROM range(400000) t(i)", "--out", "1.csv");
        decant.output("load", "t", "1.csv", "--mode", "merge", "--key", "id");
        decant.write("2.csv", "id,v\n7,-1\n399000,-2\n400000,-3\n");
        decant.output("load", "t", "2.csv", "--mode", "merge", "--key", "id");

        assertThat(diff("--key", "id").stream().skip(1))
                .containsExactly("before,7,0", "after,7,-1", "before,399000,0", "after,399000,-2", "added,400000,-3");
    }

    @Test
    void whatCannotBeComparedIsExplained() {
        decant.run("diff", "t").failed(2, "there is no table t");
        replace("id\n1\n");
        decant.run("diff", "t").failed(2, "no version before version 1");
        replace("id\n2\n");

        decant.run("diff", "t", "7").failed(2, "there is no version 7", "versions 1 to 2");
        decant.run("diff", "t", "u").failed(2, "'u' is not the number of a version");
        decant.run("diff", "t", "1", "2", "2").failed(2, "two versions");
        decant.run("diff", "t", "--key", "idd").failed(2, "did you mean id?");
        assertThat(diff("2", "2")).containsExactly("change,id");
    }

    private void replace(String text) {
        decant.write("t.csv", text);
        decant.load("t", "t.csv", "--mode", "replace", "--allow-drift").succeeded();
    }

    private List<String> diff(String... arguments) {
        return decant.run(Stream.concat(Stream.of("diff", "t"), Stream.of(arguments))
                        .toArray(String[]::new))
                .succeeded()
                .lines();
    }
}
