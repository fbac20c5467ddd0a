//! Changing a field of a form, in the way that its shape asks for.

use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use toml::{Table, Value};

use super::Editor;
use super::dialog::{Deed, row};
use super::input::{Question, Size};
use super::list::Row;
use super::menus::Topic;
use super::parts::Use;
use crate::source::folded_key;
use crate::world::canvas::{Canvas, START};
use crate::world::forms::{Field, KINDS, Shape, brief};
use crate::world::label::{Arrival, Label};
use crate::world::outline::{Outline, listed, plain};

fn title_of(field: &Field) -> String {
    field.path.iter().fold(field.owner.to_string(), |title, step| match step.parse::<usize>() {
        Ok(_) => format!("{title}, {}", field.title),
        Err(_) => format!("{title}, {step}"),
    })
}

/// None clears the field.
fn parsed(field: &Field, text: &str) -> Result<Option<Value>> {
    let is_text = matches!(field.shape, Shape::Speech | Shape::Script);
    // An empty text is how a type's is silenced, and keeps its place in a list.
    if text.trim().is_empty() && !(is_text && (field.inherited.is_some() || field.path.len() != 1))
    {
        ensure!(!field.is_needed, "it cannot be left empty");
        return Ok(None);
    }
    Ok(Some(match field.shape {
        Shape::Number(least, most) => {
            let number = text.trim().parse::<i64>().ok().filter(|it| (least..=most).contains(it));
            number.with_context(|| format!("write a number from {least} to {most}"))?.into()
        }
        Shape::List(_) => {
            match &text.split(',').map(str::trim).filter(|it| !it.is_empty()).collect::<Vec<_>>()[..]
            {
                &[word] => word.into(),
                words => words.to_vec().into(),
            }
        }
        Shape::Script if text.contains('\n') => format!("{}\n", text.trim_end()).into(),
        _ if is_text => text.into(),
        _ if field.owner.table == "property" && text.trim().starts_with('[') => {
            text.trim().parse().ok().context("write words in quotes, as in [\"a\", \"b\"]")?
        }
        _ => text.trim().into(),
    }))
}

impl Editor {
    fn fill(&mut self, field: &Field, value: Option<Value>) -> Result<()> {
        self.change(&title_of(field), |world| world.fill(field, value))
    }

    /// A row that gives the field a value.
    fn offer(field: &Field, title: &str, detail: &str, value: Option<Value>) -> Row<Deed> {
        let field = field.clone();
        row(title, detail, move |editor| editor.fill(&field, value.clone()))
    }

    pub(super) fn edit_field(&mut self, field: Field) -> Result<()> {
        match &field.shape {
            Shape::List(entry) if **entry == Shape::Word => self.type_in(field),
            Shape::List(_) | Shape::Table(_) if field.current().is_none() => {
                self.add_entry(&field)?
            }
            shape if shape.has_parts() => self.open(Topic::Form(field.owner, field.path)),
            Shape::Switch => {
                let is_on = |value: Option<&Value>| {
                    value.is_some_and(|it| *it != false.into() && *it != 0.into())
                };
                let new = !is_on(field.current());
                self.fill(&field, (new != is_on(field.inherited.as_ref())).then(|| new.into()))?;
            }
            Shape::OneOf(words) => self.choose(
                &field,
                words
                    .iter()
                    .map(|it| Self::offer(&field, it, "", Some(it.as_str().into())))
                    .collect(),
            ),
            Shape::SomeOf(all) => {
                let (all, now) = (all.clone(), field.current().map_or(&[][..], listed));
                let words = all.iter().map(|it| (plain(it), now.contains(it))).collect();
                let (title, help) = (title_of(&field), field.help.clone());
                let then = move |editor: &mut Self, ticked: Vec<usize>| {
                    let chosen: Vec<Value> = ticked.into_iter().map(|at| all[at].clone()).collect();
                    editor.fill(
                        &field,
                        (!chosen.is_empty() || field.inherited.is_some()).then(|| chosen.into()),
                    )
                };
                self.tick(&title, &help, words, Box::new(then));
            }
            Shape::Name(what) if what == "lock" => self.choose_key(&field),
            Shape::Name(what) => {
                let choices = self.world().choices(what, &field.owner).into_iter();
                let rows = choices.map(|(name, about)| {
                    Self::offer(&field, &name, &about, Some(name.as_str().into()))
                });
                self.choose(&field, rows.chain(Self::offer_new(&field, what)).collect());
            }
            Shape::Landing => self.choose_landing(&field),
            Shape::Ware => self.choose_ware(&field),
            _ => self.type_in(field),
        }
        Ok(())
    }

    pub(super) fn type_in(&mut self, field: Field) {
        // Speech may be a table of one key, for a script or a line with codes.
        let inner = field
            .current()
            .and_then(Value::as_table)
            .and_then(|it| it.keys().next())
            .filter(|_| field.shape == Shape::Speech);
        let field = inner.map_or(field.clone(), |key| {
            field.part(key, if key == "script" { Shape::Script } else { Shape::Speech })
        });
        let (size, hint) = match &field.shape {
            Shape::Script => (Size::Page, "One command to a line, such as: say \"Hello.\"  give crown  hurt 1d4  go cellar  win".to_owned()),
            Shape::Speech => (Size::Paragraph, String::new()),
            Shape::Number(least, most) => (Size::Line, format!("{least} to {most}")),
            Shape::List(_) => (Size::Line, "Words, with commas between".to_owned()),
            _ => (Size::Line, String::new()),
        };
        // What the type says is shown, and not put in the way of the author's own words.
        let first = if size == Size::Paragraph { field.value.as_ref() } else { field.current() };
        let usual = field
            .inherited
            .iter()
            .filter(|_| first.is_none())
            .map(|it| format!("Now: {}", brief(it)));
        let about: Vec<String> = [field.help.clone(), hint]
            .into_iter()
            .chain(usual)
            .filter(|it| !it.is_empty())
            .collect();
        let text = first.map_or(
            String::new(),
            if matches!(field.shape, Shape::List(_)) { brief } else { plain },
        );
        let question = Question {
            title: title_of(&field),
            about: about.join("\n"),
            text: text.clone(),
            size,
            line: None,
        };
        let is_there = field.current().is_some();
        let fill = move |world: &mut Outline, typed: &str| {
            if typed == text && is_there {
                Ok(())
            } else {
                world.fill(&field, parsed(&field, typed)?)
            }
        };
        self.ask(question, fill, |_, ()| Ok(()));
    }

    fn choose(&mut self, field: &Field, mut rows: Vec<Row<Deed>>) {
        if field.value.is_some() && !field.is_needed {
            rows.push(Self::offer(
                field,
                "(none)",
                &field.inherited.as_ref().map(brief).unwrap_or_default(),
                None,
            ));
        }
        let current = field.current().map(plain).unwrap_or_default();
        self.pick_at(
            &title_of(field),
            &field.help,
            rows,
            current.split([',', ' ']).next().unwrap_or_default(),
        );
    }

    /// Rows that make a new part, and give the field its name.
    fn offer_new(field: &Field, what: &str) -> Vec<Row<Deed>> {
        let titles: &[&str] = match what {
            "thing" => &["Objects"],
            "band" => &["Foes"],
            "place" => &["Maps", "Towns"],
            _ => &[],
        };
        let kinds = KINDS
            .iter()
            .filter(|it| titles.contains(&it.title) || titles.is_empty() && it.tables == [what]);
        let new = |kind: &'static crate::world::forms::Kind| {
            let field = field.clone();
            let then: Use =
                Rc::new(move |world, label| world.fill(&field, Some(label.name.as_str().into())));
            row(format!("+ New: {}", kind.title), "", move |editor| {
                editor.new_part(kind, then.clone());
                Ok(())
            })
        };
        kinds.map(new).collect()
    }

    /// A lock is a number, which its key has too.
    fn choose_key(&mut self, field: &Field) {
        let lock = field.clone();
        let fit: Use = Rc::new(move |world, key| {
            let used: Vec<i64> = world
                .own("thing")
                .flat_map(|it| ["code", "lock"].map(|key| world.number(it, key)))
                .collect();
            let code = Some(world.number(key, "code"))
                .filter(|&it| it != 0)
                .or((1..).find(|it| !used.contains(it)))
                .unwrap_or(1);
            // What its locks of 0 were opened with still opens them.
            let is_plain = |it: &&Label| {
                world.is_a(it, "locked-door")
                    && !world.is_set(it, "lock")
                    && !world.is_set(key, "code")
            };
            let others = world
                .own("thing")
                .filter(|it| world.is_set(it, "opens") && !world.is_set(it, "code"))
                .count();
            let plain_locks: Vec<Label> =
                world.own("thing").filter(is_plain).filter(|_| others == 1).cloned().collect();
            plain_locks.iter().try_for_each(|it| world.set(it, &["lock"], Some(code.into())))?;
            world.set(key, &["code"], Some(code.into()))?;
            world.fill(&lock, Some(code.into()))
        });
        let key = |(name, about): (String, String)| {
            let (fit, key) = (fit.clone(), Label::new("thing", &name));
            row(name, about, move |editor| editor.change("the lock", |world| fit(world, &key)))
        };
        let mut rows: Vec<_> =
            self.world().choices("lock", &field.owner).into_iter().map(key).collect();
        rows.push(row("+ New key", "", move |editor| {
            editor.name_part("thing", Some("key".to_owned()), fit.clone());
            Ok(())
        }));
        let number = Field { shape: Shape::Number(0, u16::MAX.into()), ..field.clone() };
        rows.push(row("A number", "Any thing with this code opens it", move |editor| {
            editor.edit_field(number.clone())
        }));
        self.choose(field, rows);
    }

    fn choose_ware(&mut self, field: &Field) {
        let ware = |(name, about): (String, String)| {
            let field = field.clone();
            row(name.clone(), about, move |editor| {
                let (field, name, is_stock) =
                    (field.clone(), name.clone(), field.path[0] == "stock");
                if field.value.is_none() && !is_stock {
                    return editor.fill(&field, Some(name.into()));
                }
                let about = if is_stock {
                    "How many there are. With none, they never run out."
                } else {
                    "How many there are, if more than one."
                };
                let question = Question::line(&format!("{}: {name}", title_of(&field)), about, "");
                let fill = move |world: &mut Outline, typed: &str| {
                    let count =
                        parsed(&Field { shape: Shape::Number(1, 254), ..field.clone() }, typed)?;
                    world.fill(
                        &field,
                        Some(count.map_or(name.clone(), |count| format!("{name} {count}")).into()),
                    )
                };
                editor.ask(question, fill, |_, ()| Ok(()));
                Ok(())
            })
        };
        let rows = self
            .world()
            .choices("ware", &field.owner)
            .into_iter()
            .map(ware)
            .chain(Self::offer_new(field, "thing"));
        self.choose(field, rows.collect());
    }

    fn choose_landing(&mut self, field: &Field) {
        let place = |place: &Label| {
            let (field, place) = (field.clone(), place.clone());
            row(place.name.clone(), self.world().summary(&place), move |editor| {
                editor.choose_arrival(&field, &place)
            })
        };
        self.choose(
            field,
            self.world().places().map(place).chain(Self::offer_new(field, "place")).collect(),
        );
    }

    fn choose_arrival(&mut self, field: &Field, place: &Label) -> Result<()> {
        let at = |title: &str, detail: &str, arrival: Arrival| {
            Self::offer(field, title, detail, Some(arrival.written(&place.name).into()))
        };
        let Ok(canvas) = Canvas::read(self.world(), place) else {
            return self.fill(field, Some(place.name.as_str().into()));
        };
        let mut rows = match canvas.is_maze() {
            true => vec![at("Its stairs up", "", Arrival::Usual)],
            false => vec![
                at("Its start", "", Arrival::Sign(START.to_owned())),
                at("Where the party last stood", "At first, its start", Arrival::Usual),
            ],
        };
        let (pointed, target) = (field.clone(), place.clone());
        rows.push(row("A square that I point at", "", move |editor| {
            let field = pointed.clone();
            editor.point_on(
                &target,
                Rc::new(move |world, canvas, spot| {
                    world.fill(
                        &field,
                        Some(canvas.arrival_at(spot).written(&canvas.place.name).into()),
                    )
                }),
            );
            Ok(())
        }));
        for (spot, thing) in canvas.things().filter(|it| it.1.table != START) {
            if rows.iter().all(|it| it.title != thing.name) {
                rows.push(at(
                    &thing.name,
                    &canvas.name_of(spot),
                    Arrival::Sign(thing.name.clone()),
                ));
            }
        }
        self.pick(&format!("Where in {place}?"), "", rows);
        Ok(())
    }

    pub(super) fn add_entry(&mut self, whole: &Field) -> Result<()> {
        let (keys, values) = match &whole.shape {
            Shape::List(entry) => {
                let count = whole.current().map_or(0, |it| listed(it).len());
                return self.edit_field(Field {
                    title: (count + 1).to_string(),
                    ..whole.part(&count.to_string(), Shape::clone(entry))
                });
            }
            Shape::Table(shapes) => (&shapes[0], shapes[1].clone()),
            _ => bail!("nothing can be added to it"),
        };
        let outer = whole.clone();
        let go_on = move |editor: &mut Self, key: &str| {
            let field = outer.part(key, values.clone());
            if field.shape.has_parts() && field.value.is_none() {
                editor.fill(&field, Some(Table::new().into()))?;
            }
            editor.edit_field(field)
        };
        if let Shape::Name(what) = keys {
            let key = |(name, about): (String, String)| {
                let go_on = go_on.clone();
                row(name.clone(), about, move |editor| go_on(editor, &name))
            };
            self.pick(
                &title_of(whole),
                &whole.help,
                self.world().choices(what, &whole.owner).into_iter().map(key).collect(),
            );
        } else {
            let question = Question::line(
                &title_of(whole),
                "The word that is asked about, or several with commas between.",
                "",
            );
            self.ask(question, |_, typed| topic(typed), move |editor, key| go_on(editor, &key));
        }
        Ok(())
    }

    pub(super) fn clear_field(&mut self, field: &Field) -> Result<()> {
        ensure!(!field.is_needed, "it is needed. Give it another value");
        self.fill(field, None)
    }

    fn whole_of(&self, field: &Field) -> Field {
        Field::of(self.world(), &field.owner)
            .at(self.world(), &field.path[..field.path.len().saturating_sub(1)])
    }

    pub(super) fn rename_entry(&mut self, field: &Field) -> Result<()> {
        ensure!(
            self.whole_of(field).shape == Shape::of_property(self.world(), "topics"),
            "only a topic can be renamed here"
        );
        let (question, field) = (Question::line("The topic", "", &field.title), field.clone());
        let rename = move |world: &mut Outline, typed: &str| {
            let key = topic(typed)?;
            let whole = Field::of(world, &field.owner).at(world, &field.path[..1]);
            ensure!(
                key == field.title || whole.part(&key, Shape::Speech).value.is_none(),
                "there is such a topic already"
            );
            world.rename_key(&field.owner, &field.path, &key)
        };
        self.ask(question, rename, |_, ()| Ok(()));
        Ok(())
    }

    pub(super) fn move_entry(&mut self, field: &Field, is_down: bool) -> Result<()> {
        let whole = self.whole_of(field);
        let from = field
            .path
            .last()
            .and_then(|it| it.parse::<usize>().ok())
            .filter(|_| matches!(whole.shape, Shape::List(_)));
        let (from, mut entries) = (
            from.context("only the entries of a list can be moved")?,
            whole.current().map_or(&[][..], listed).to_vec(),
        );
        let to = from.saturating_add_signed(if is_down { 1 } else { -1 }).min(entries.len() - 1);
        entries.swap(from, to);
        self.fill(&whole, Some(entries.into()))?;
        self.select(&(to + 1).to_string());
        Ok(())
    }
}

/// As the compiler will read it.
fn topic(typed: &str) -> Result<String> {
    let words: Vec<String> = typed
        .split(',')
        .map(|it| folded_key(&it.trim().to_lowercase()))
        .filter(|it| !it.is_empty())
        .collect();
    ensure!(!words.is_empty(), "type a word");
    Ok(words.join(","))
}
