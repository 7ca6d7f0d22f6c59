package dev.decant.cli.sources;

import static org.assertj.core.api.Assertions.assertThat;

import dev.decant.cli.Decant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceFilesTest {
    @TempDir
    private Path folder;

    private Decant decant;

    @BeforeEach
    void start() {
        decant = Decant.in(folder).withEnv("HOME", folder.resolve("in").toString());
        decant.write("in/b.csv", "n\n2\n");
        decant.write("in/a.csv", "n\n1\n");
        decant.write("in/sub/c [1].tsv", "n\n3\n");
        for (String name : new String[] {".hidden.csv", "x.csv.part", "~$a.csv", "Thumbs.db", ".git/d.csv"}) {
            decant.write("in/" + name, "n\n666\n");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            in | 123
            in/ | 123
            . | 123
            in/* | 123
            in/*.csv | 12
            **/*.?sv | 123
            in/**/**/*.csv | 12
            **.tsv | 3
            in/[!a].csv | 2
            in/{b,a}.csv | 12
            in/sub/c [1].tsv | 3
            */sub/c [1].tsv | 3
            in/sub/../*.csv | 12
            ~/a.csv | 1
            in/*.part | 666
            """)
    void findsTheDataFilesInOrder(String pattern, String rows) {
        assertThat(decant.output("cat", pattern).replace("\n", "")).isEqualTo("n" + rows);
    }

    @Test
    void takesAbsolutePathsFileUrlsAndStdinInTheOrderGiven() {
        String url = folder.resolve("in/sub/c [1].tsv").toUri().toString();
        assertThat(decant.withStdin("n\n0\n").output("cat", url, "-", folder + "/in/*.csv"))
                .isEqualTo("n\n3\n0\n1\n2\n");
    }

    @Test
    void linksNeitherDoubleAFileNorLoop() throws IOException {
        Files.createSymbolicLink(folder.resolve("in/0-latest.csv"), Path.of("b.csv"));
        Files.createSymbolicLink(folder.resolve("in/again"), Path.of("sub"));
        Files.createSymbolicLink(folder.resolve("in/sub/up"), folder);
        Files.createSymbolicLink(
                folder.resolve("in/z"), decant.write("outside/d.csv", "n\n4\n").getParent());
        Files.createSymbolicLink(folder.resolve("outside/back"), folder.resolve("in"));
        assertThat(decant.output("cat", "in")).isEqualTo("n\n1\n2\n3\n4\n");
    }

    @Test
    void aBrokenLinkIsNamed() throws IOException {
        Files.createSymbolicLink(folder.resolve("in/gone.csv"), Path.of("nowhere"));
        decant.run("cat", "in").failed(3, "in/gone.csv", "no such file");
    }

    @Test
    void aFolderNamesTheDocumentsThatItSkipsAndLeavesOutAProjectsOwnFiles() {
        decant.write("in/README.md", "# Files\n");
        decant.write("in/decant.yaml", "tables: {}\n");
        decant.write("in/warehouse/t/part.csv", "n\n666\n");
        Decant.Result result = decant.run("cat", "in").succeeded();
        assertThat(result.out()).isEqualTo("n\n1\n2\n3\n");
        assertThat(result.err()).contains("skipped as not data: README.md");
    }

    @Test
    void whatIsAbsentIsNamedUnlessAllowed() {
        decant.run("cat", "in/a.csv", "in/c.csv").failed(3, "in/c.csv", "no such file");
        decant.run("cat", "in/a.csv/x").failed(3, "no such file");
        decant.run("cat", "in/*.json").failed(3, "in/*.json", "no file matches");
        Decant.Result result = decant.run("cat", "in/${x}.csv", "--each=x=a,b,c", "--missing=trailing");
        assertThat(result.succeeded().out()).isEqualTo("n\n1\n2\n");
        assertThat(result.err()).contains("in/c.csv", "skipped as missing");
    }

    @Test
    void aValueIsNoWildcard() {
        decant.run("cat", "in/${x}.csv", "--each=x=*").failed(3, "no file matches");
    }
}
