"""A small sheet of each layout, and the least XML that makes a workbook of one."""

SHEETS: list[tuple[dict[str, str | bool], str]] = [
    ({"fill_down": True}, "table,item,weight,count\ncrab,Cup,70,1-3\n,Comb,30,2d6"),
    ({"exclusive": True, "nothing": "None"}, "item,chance (%),min,max\nCup,12.5%,1,2\nNone,1/8,,"),
    ({"unit": "one_in", "decimal": "point"}, "item,rate\nCup,1.250\nComb,8"),
    ({}, "monster,item1,weight1,item2,weight2\ncrab,Cup,70,Comb,30\ngull,crab,9,,"),
    ({}, "Class,Picks,NoDrop,Item1,Prob1\ngems,1,,Ruby,3\ncrab,2,5,gems,1"),
    ({}, "d6,item\n1-4,Cup\n5,Comb\n6,Lamp"),
    ({"die": "2d2"}, "Roll,item\n2-3,Cup\n4+,Comb"),
    ({}, "item,weight,tier,pity,when\nCup,99,Common,,!lost\nCrown,1,Rare,90,"),
    ({"layout": "items_across"}, ",Cup,Comb\ncrab,1/4,1/2\nfrog,,"),
    ({"layout": "tables_across"}, "Item,Easy,Hard\nCup,70%,40%\nLamp,,5%"),
    ({"layout": "lists"}, "monster,drops\ncrab,Cup:70|Comb:30"),
]


def is_number(cell: str) -> bool:
    return cell.removesuffix("%").replace(".", "").isdigit()


def xlsx(rows: list[list[str]]) -> dict[str, str]:
    def write(place: str, cell: str) -> str:
        if not cell:
            return f'<c r="{place}"/>'
        if is_number(cell):
            return f'<c r="{place}" s="{int("%" in cell)}"><f>1</f><v>{number(cell)}</v></c>'
        return f'<c r="{place}" t="str"><v>{cell}</v></c>'

    data = "".join(
        f'<row r="{y}">{"".join(write(f"{x}{y}", cell) for x, cell in zip("ABCDE", row, strict=False))}</row>'
        for y, row in enumerate(rows, 1)
    )
    merges = '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>' if not rows[-1][0] else ""
    link = '<Relationships><Relationship Id="a" Type="/relationships/{}" Target="{}"/></Relationships>'
    return {
        "_rels/.rels": link.format("officeDocument", "xl/workbook.xml"),
        "xl/_rels/workbook.xml.rels": link.format("worksheet", "worksheets/s.xml"),
        "xl/workbook.xml": '<workbook><sheets><sheet name="S" state="visible" r:id="a"/></sheets></workbook>',
        "xl/styles.xml": '<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0.0%"/></numFmts>'
        '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>',
        "xl/sharedStrings.xml": "<sst><si><t>Hat</t></si></sst>",
        "xl/worksheets/s.xml": f"<worksheet><sheetData>{data}</sheetData>{merges}</worksheet>",
    }


def ods(rows: list[list[str]]) -> dict[str, str]:
    def write(cell: str) -> str:
        if not cell:
            return '<table:table-cell table:number-columns-repeated="1" table:number-rows-spanned="1"/>'
        if is_number(cell):
            kind = "percentage" if "%" in cell else "float"
            return f'<table:table-cell office:value-type="{kind}" office:value="{number(cell)}"/>'
        return f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>'

    data = "".join(
        f'<table:table-row table:number-rows-repeated="1">{"".join(map(write, row))}</table:table-row>'
        for row in rows
    )
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "",
        "content.xml": f'<table:table table:name="S">{data}</table:table>',
    }


def number(cell: str) -> float:
    return float(cell[:-1]) / 100 if "%" in cell else float(cell)
