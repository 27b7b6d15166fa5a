// Draws the diagnostics of some Pulumi commands as a terminal would show them.
import { escape } from "es-toolkit";

const COLUMNS = 120;
const LINE_HEIGHT = 18;

/** @param outputs What each command printed. */
export function pictureOf(outputs: Record<string, string>): string {
  const lines = Object.entries(outputs).flatMap(([command, output]) => {
    const diagnostics = /^Diagnostics:[^]*?(?=^Outputs:|^Resources:)/m.exec(output)?.[0] ?? output;
    const shown = diagnostics.split("\n").filter((line) => line.trim() !== "");
    return [
      `$ ${command}`,
      ...shown.flatMap((line) => line.replaceAll("\t", "  ").match(new RegExp(`.{1,${COLUMNS}}`, "g")) ?? []),
      "",
    ];
  });
  const colourOf = (line: string) =>
    line.startsWith("$") ? "#7ee787" : line.includes("error:") ? "#ff7b72" : "#e6edf3";
  const texts = lines.map(
    (line, index) =>
      `<text x="12" y="${(index + 1.5) * LINE_HEIGHT}" fill="${colourOf(line)}" xml:space="preserve">${escape(line)}</text>`,
  );
  const size = `width="${COLUMNS * 7.3 + 24}" height="${(lines.length + 1) * LINE_HEIGHT}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="monospace" font-size="12">
<rect width="100%" height="100%" rx="6" fill="#0d1117"/>
${texts.join("\n")}
</svg>
`;
}
