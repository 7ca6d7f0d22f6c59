package dev.decant.bench.scenarios;

import dev.decant.bench.harness.Bench;
import dev.decant.bench.harness.Contender;
import dev.decant.bench.harness.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The floor is a Java program that only prints the answer. Each timed run is twenty starts, to steady the figure. */
final class JqStartUp implements Scenario {
    private static final String HELLO = """
            class Hello {
                public static void main(String[] arguments) {
                    System.out.println(1);
                }
            }
            """;

    @Override
    public String name() {
        return "jq-start-up";
    }

    @Override
    public String summary() {
        return "twenty runs of decant jq on one line, against a Java hello-world";
    }

    @Override
    public void run(Bench bench) throws IOException {
        Path hello = bench.newFolder();
        Files.writeString(hello.resolve("Hello.java"), HELLO);
        bench.run(Contender.of("javac", "javac Hello.java"), hello);
        bench.compare(
                Contender.of("hello-world", "for run in {1..20}; do java -cp \"$HELLO\" Hello; done")
                        .with("HELLO", hello),
                Contender.of("decant jq .", "for run in {1..20}; do decant jq . <<< 1; done"));
    }
}
