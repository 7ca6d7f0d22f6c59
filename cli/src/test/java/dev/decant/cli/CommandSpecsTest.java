package dev.decant.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Model.CommandSpec;

class CommandSpecsTest {
    private static final Pattern LISTED_FLAG = Pattern.compile("(?m)(?:^ {2,6}|^  -\\S+, |^  --.*, )(--[\\w-]+)");

    @Test
    void everyFlagThatAHelpListsIsDescribed(@TempDir Path folder) {
        assertThat(CommandSpecs.all()).extracting(CommandSpec::name).contains("load", "cloud cluster", "jq");
        for (CommandSpec spec : CommandSpecs.all()) {
            String help = Decant.in(folder)
                    .output((spec.name() + (spec.name().equals("jq") ? " --help" : " --help-all")).split(" "));
            List<String> listed = LISTED_FLAG
                    .matcher(help.split("\nExample:", 2)[0])
                    .results()
                    .map(flag -> flag.group(1))
                    .toList();
            assertThat(spec.optionsMap().keySet()).as(spec.name()).containsAll(listed);
        }
    }
}
