package dev.decant.project;

import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.memory.MemoryBound;
import dev.decant.options.MemoryOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.ParameterException;

/** The project file's {@code memory}, which is needed before the process that reads the rest of it can start. */
public final class ProjectMemory {
    static final String KEY = "memory";

    private ProjectMemory() {}

    /** Reads that key alone. */
    public static Optional<MemoryBound> in(Path folder) throws IOException {
        Place file = Place.of(Project.FILE);
        ProjectErrors mistakes = new ProjectErrors();
        YamlReader yaml = new YamlReader(file, mistakes);
        if (!(yaml.parse(yaml.text(folder.resolve(Project.FILE))) instanceof Yaml.Mapping sections)) {
            return Optional.empty();
        }
        return Optional.ofNullable(sections.entries().get(KEY)).map(ProjectMemory::of);
    }

    static MemoryBound of(Yaml.Entry entry) {
        try {
            return (MemoryBound) key().parse(List.of(entry.text()), true);
        } catch (ParameterException complaint) {
            throw complaint.getCause() instanceof DecantException explained
                    ? DecantException.usage(entry.place(), explained.reason(), explained.remedy())
                    : complaint;
        }
    }

    static OptionKey key() {
        return Objects.requireNonNull(OptionKey.allOf(new MemoryOptions()).get(KEY));
    }
}
