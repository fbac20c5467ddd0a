//! Reading the file `WORLD`.

use crate::Binary;
use crate::binary::{take, take_many};
use crate::records::{
    Field, FixedKey, Header, Item, LAST_ITEM, Look, Monster, Place, Properties, Spell, TEXT_END,
};
use crate::resources::{self, ENTRY_SIZE, Id};

/// No name is longer, unless the file is damaged.
const LONGEST_NAME: usize = 40;

/// The bytes of a file `WORLD`. Its methods return `None` for whatever is missing or damaged.
/// Names are returned without their end.
#[derive(Clone, Copy)]
pub struct WorldFile<'a>(pub &'a [u8]);

/// An item or another thing, as the file has it.
pub struct Thing<'a> {
    /// Where its resource begins in the file.
    pub offset: usize,
    /// How it is drawn.
    pub look: Look,
    /// What it does in a pack.
    pub item: Item,
    /// What the game calls it.
    pub name: &'a [u8],
    properties: Properties,
}

fn name_at(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().take(LONGEST_NAME).take_while(|&&byte| byte != TEXT_END).count()]
}

impl<'a> WorldFile<'a> {
    /// Where a resource begins.
    pub fn offset(self, id: Id) -> Option<usize> {
        let [low, middle, high] = *self.0.get(ENTRY_SIZE * usize::from(id)..)?.first_chunk()?;
        Some(u32::from_le_bytes([low, middle, high, 0]) as usize)
    }

    /// A resource, and everything after it. The file does not say where one ends.
    pub fn resource(self, id: Id) -> Option<&'a [u8]> {
        self.0.get(self.offset(id)?..)
    }

    fn named<T: Binary>(self, id: Id) -> Option<(T, &'a [u8])> {
        let mut bytes = self.resource(id)?;
        Some((take(&mut bytes)?, name_at(bytes)))
    }

    /// The header, and the world's title.
    pub fn header(self) -> Option<(Header, &'a [u8])> {
        self.named(resources::HEADER)
    }

    /// A place by its number, and its name.
    pub fn place(self, number: u16) -> Option<(Place, &'a [u8])> {
        self.named(self.header()?.0.places.checked_add(number)?)
    }

    /// A monster by its number, and its singular name.
    pub fn monster(self, number: u16) -> Option<(Monster, &'a [u8])> {
        self.named(resources::MONSTERS.checked_add(number)?)
    }

    /// A spell by its number, its name, and the words on what it does.
    pub fn spell(self, number: u16) -> Option<(Spell, &'a [u8], &'a [u8])> {
        let mut bytes = self.resource(resources::SPELLS.checked_add(number)?)?;
        let (spell, name) = (take(&mut bytes)?, name_at(bytes));
        Some((spell, name, name_at(bytes.get(name.len() + 1..)?)))
    }

    /// An item or another thing, by its number.
    pub fn thing(self, number: u16) -> Option<Thing<'a>> {
        let first = if number > LAST_ITEM { self.header()?.0.things } else { resources::ITEMS };
        let offset = self.offset(first.checked_add(number)?)?;
        let bytes = &mut self.0.get(offset..)?;
        let (look, properties, item) = (take(bytes)?, Properties::take(bytes)?, take(bytes)?);
        Some(Thing { offset, look, item, name: name_at(bytes), properties })
    }

    /// A thing's own value for a property, or else that of its type.
    pub fn property(self, thing: &Thing<'_>, key: FixedKey) -> Option<u16> {
        thing.properties.get(key).or_else(|| {
            let its_type = Some(thing.properties.inherited).filter(|&id| id != 0)?;
            Properties::take(&mut self.resource(its_type)?)?.get(key)
        })
    }

    /// The entries of a resource that is a [list](resources::list).
    pub fn list(self, id: Id) -> Option<Vec<u16>> {
        let bytes = &mut self.resource(id)?;
        let count: u16 = take(bytes)?;
        take_many(bytes, count.into())
    }

    /// The thing for each terrain of a field, and the offset in the file of its first cell.
    pub fn cells(self, field: &Field) -> Option<(Vec<u16>, usize)> {
        let bytes = &mut self.resource(field.cells)?;
        let terrains = take_many(bytes, field.terrains.into())?;
        Some((terrains, self.0.len() - bytes.len()))
    }

    /// A copy in which the last resources are replaced by these, and the number of the first of
    /// them. They must also be the last in the file.
    pub fn with_last_resources(self, last: &[Vec<u8>]) -> Option<(Vec<u8>, Id)> {
        // Resource 0 is empty, and lies at the end of the table.
        let count = self.offset(0)? / ENTRY_SIZE;
        let first = Id::try_from(count.checked_sub(last.len())?).ok()?;
        let start = ENTRY_SIZE * count;
        let mut contents = self.0.get(start..self.offset(first)?)?.to_vec();
        let kept = (0..first).map(|id| self.offset(id)?.checked_sub(start));
        let mut offsets = kept.collect::<Option<Vec<usize>>>()?;
        for resource in last {
            offsets.push(contents.len());
            contents.extend(resource);
        }
        Some((resources::join(&offsets, &contents), first))
    }
}
