package dev.decant.cli.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** Workbooks that other programs saved, and the least that can be wrapped around rows or records to make one. */
public final class TestWorkbooks {
    private static final String STYLES = """
            <styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts><cellXfs><xf numFmtId="0"/>
            <xf numFmtId="14"/><xf numFmtId="22"/><xf numFmtId="164"/><xf numFmtId="46"/></cellXfs></styleSheet>""";

    private TestWorkbooks() {}

    /** One that {@code workbooks/make.py} had xlwt or LibreOffice write. */
    public static byte[] saved(String name) {
        try (InputStream bytes = TestWorkbooks.class.getResourceAsStream("/workbooks/" + name)) {
            return bytes.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] xlsRecords(String name) {
        try (POIFSFileSystem container = new POIFSFileSystem(new ByteArrayInputStream(saved(name)))) {
            return container.createDocumentInputStream("Workbook").readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static byte[] xls(byte[] records) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (POIFSFileSystem container = new POIFSFileSystem()) {
            container.createDocument(new ByteArrayInputStream(records), "Workbook");
            container.writeFilesystem(bytes);
        }
        return bytes.toByteArray();
    }

    public static byte[] ods(String rows) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            add(zip, "mimetype", "", UTF_8);
            add(
                    zip,
                    "content.xml",
                    "<d><body><spreadsheet><table name='a'>" + rows + "</table></spreadsheet></body></d>",
                    UTF_8);
        }
        return bytes.toByteArray();
    }

    /** It has five styles, and the shared texts "a" and "b". */
    public static byte[] xlsx(String rows, Charset encoding) throws IOException {
        return xlsx(rows, encoding, "<si><t>a</t></si><si><t>b</t></si>");
    }

    public static byte[] xlsx(String rows, Charset encoding, String sharedTexts) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(Deflater.BEST_SPEED);
            add(zip, "xl/workbook.xml", "<workbook><sheets><sheet name='S' id='s'/></sheets></workbook>", UTF_8);
            add(zip, "xl/_rels/workbook.xml.rels", "<R><Relationship Id='s' Target='sheet.xml'/></R>", UTF_8);
            add(zip, "xl/styles.xml", STYLES, UTF_8);
            add(zip, "xl/sharedStrings.xml", "<sst>" + sharedTexts + "</sst>", UTF_8);
            add(
                    zip,
                    "xl/sheet.xml",
                    "<worksheet xmlns:x='x'><sheetData>" + rows + "</sheetData></worksheet>",
                    encoding);
        }
        return bytes.toByteArray();
    }

    private static void add(ZipOutputStream zip, String name, String xml, Charset encoding) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        zip.write(xml.getBytes(encoding));
    }
}
