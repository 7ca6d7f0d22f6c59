package dev.decant.project;

import dev.decant.destination.TableName;
import dev.decant.error.DecantException;
import dev.decant.error.Place;
import dev.decant.error.Spelling;
import dev.decant.options.TemplateOptions;
import dev.decant.report.Secrets;
import dev.decant.template.Variables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Reads {@code decant.yaml}, and goes on after a mistake for as long as that can find others. */
final class ProjectReader {
    private static final Place FILE = Place.of(Project.FILE);
    private static final List<String> SECTIONS =
            List.of("vars", "to", "tables", "filters", "charts", "notify", ProjectMemory.KEY);

    private final Path folder;
    private final TemplateOptions flags;
    private final Map<String, String> environment;
    private final Secrets secrets;
    private final ProjectErrors mistakes = new ProjectErrors();
    private final Map<String, Yaml.Entry> sections = new HashMap<>();

    private final Set<String> vars = new HashSet<>();
    private final Map<TableName, Table> tables = new LinkedHashMap<>();

    ProjectReader(Path folder, TemplateOptions flags, Map<String, String> environment, Secrets secrets) {
        this.folder = folder;
        this.flags = flags;
        this.environment = environment;
        this.secrets = secrets;
    }

    Project read() throws IOException, InvalidProject {
        YamlReader yaml = new YamlReader(FILE, mistakes);
        Yaml.Entry root = new Yaml.Entry(FILE, Project.FILE, yaml.parse(yaml.text(existingFile())));
        root.entries("tables:").forEach(section -> mistakes.check(section.place(), () -> addSection(section)));
        Names names = readVars();
        readTables(names);
        ProjectCharts charts = new ChartsReader(folder, names, vars).read(entriesOf("filters"), entriesOf("charts"));
        List<Recipient> recipients = readRecipients(names);
        if (mistakes.count() > 0) {
            throw mistakes.toException();
        }
        requireOverridesUsed(names);
        return new Project(folder, environment, names, tables, charts, recipients);
    }

    private Path existingFile() {
        Path file = folder.resolve(Project.FILE);
        if (!Files.exists(file)) {
            String remedy = Stream.iterate(folder, Objects::nonNull, Path::getParent)
                    .filter(above -> Files.exists(above.resolve(Project.FILE)))
                    .findFirst()
                    .map(above -> "for the project above it, add -C " + above)
                    .orElse("name the project's folder with -C, or start a project with decant init");
            throw DecantException.usage(
                    "there is no " + Project.FILE + " in " + folder,
                    Files.exists(folder.resolve("decant.yml")) ? "rename decant.yml to " + Project.FILE : remedy);
        }
        return file;
    }

    private void addSection(Yaml.Entry section) {
        if (SECTIONS.contains(section.key())) {
            sections.put(section.key(), section);
            if (section.key().equals(ProjectMemory.KEY)) {
                ProjectMemory.of(section);
            }
        } else if (!section.key().startsWith("x-")) {
            throw section.unknown(
                    SECTIONS, "the file holds " + String.join(", ", SECTIONS) + "; indent a table under 'tables:'");
        }
    }

    private List<Yaml.Entry> entriesOf(String name) {
        Yaml.Entry section = sections.get(name);
        return section == null
                ? List.of()
                : mistakes.attempt(section.place(), () -> section.entries("name: ..."))
                        .orElse(List.of());
    }

    private Names readVars() {
        Map<String, String> sound = new LinkedHashMap<>();
        for (Yaml.Entry variable : entriesOf("vars")) {
            vars.add(variable.key());
            // A variable with a mistake is still defined, or each use of it would be reported too.
            mistakes.check(variable.place(), () -> define(sound, variable.key(), ""));
            boolean isLeftToFlag = variable.value() instanceof Yaml.Blank && flags.vars.containsKey(variable.key());
            if (!isLeftToFlag) {
                mistakes.check(variable.place(), () -> define(sound, variable.key(), variable.text()));
            }
        }
        return new Names(Variables.of(flags, sound, environment, secrets), vars).with(flags.vars.keySet());
    }

    /** Taken one by one, a wrong name or a circle shows at its own line, and spoils no other variable. */
    private void define(Map<String, String> sound, String name, String text) {
        Map<String, String> more = new LinkedHashMap<>(sound);
        more.put(name, text);
        Variables.of(new TemplateOptions(), more, environment, secrets);
        sound.put(name, text);
    }

    private void readTables(Names names) throws IOException {
        tables.putAll(new TableDeclarations(folder, names, flags.vars.keySet(), sections.get("to"), mistakes)
                .read(entriesOf("tables")));
        mistakes.check(FILE, () -> RunOrder.of(tables.keySet(), tables));
        if (tables.isEmpty() && entriesOf("charts").isEmpty() && mistakes.count() == 0) {
            mistakes.add(FILE, "it declares no tables", "add one under 'tables:'; decant init writes an example");
        }
    }

    private List<Recipient> readRecipients(Names names) {
        Yaml.Entry section = sections.get("notify");
        if (section == null || section.value() instanceof Yaml.Blank) {
            return List.of();
        }
        List<Recipient> recipients = new ArrayList<>();
        for (Yaml item : section.value().items()) {
            mistakes.check(
                    item.place(),
                    () -> Recipient.read(item, names, tables.keySet(), mistakes).ifPresent(recipients::add));
        }
        return recipients;
    }

    /** A misspelt {@code --var} would leave the default in force, and load from the wrong source in silence. */
    private void requireOverridesUsed(Names names) {
        for (String name : flags.vars.keySet()) {
            if (!vars.contains(name) && !names.isUsed(name)) {
                throw DecantException.usage(
                        "--var " + name + " sets a variable that " + Project.FILE + " does not have",
                        Spelling.closest(name, vars)
                                .map(closest -> "did you mean " + closest + "?")
                                .orElse("declare it under 'vars:', and use it as ${" + name + "}"));
            }
        }
    }
}
