import { FolderOpen, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { type MaterialValues, setMaterialValues, setTexture } from '../../../shared/edit/material/set-material';
import { msg, t } from '../../../shared/language/translate';
import { appearance } from '../../../shared/model/appearance';
import { type Material, mapIn } from '../../../shared/model/material';
import { splitSphereMap } from '../../../shared/model/texture-path';
import { chooseTexture } from '../../actions/textures';
import { edit } from '../../state/document';
import { useTextures } from '../../state/textures';
import { ColourField } from '../../ui/ColourField';
import { optionsOf } from '../../ui/labels';
import { NumberField } from '../../ui/NumberField';
import { Row, Section } from '../../ui/Section';
import { Thumbnail } from '../../ui/Swatch';
import { TextField } from '../../ui/TextField';

const COLOURS = {
  diffuse: msg('Diffuse'),
  ambient: msg('Ambient'),
  specular: msg('Specular'),
  emissive: msg('Emissive'),
} as const;
const CHANGES = {
  diffuse: msg('Change diffuse colour'),
  ambient: msg('Change ambient colour'),
  specular: msg('Change specular colour'),
  emissive: msg('Change emissive colour'),
};

export function MaterialDetails({ material }: { readonly material: Material }): ReactElement {
  const { specularLevel } = material;
  const { alpha, texture } = appearance(material);
  const change = (label: string, values: MaterialValues, gesture?: unknown): void =>
    edit(label, (model) => setMaterialValues(model, material.id, values), gesture);
  const slots = [...new Set(['diffuse', ...material.maps.map(({ slot }) => slot)])];
  return (
    <>
      <Section title={t('Colours')}>
        {optionsOf(COLOURS).map(([key, label]) => {
          const colour = material[key];
          return (
            colour && (
              <Row key={key} label={label}>
                <ColourField
                  label={label}
                  value={colour}
                  onChange={(value, gesture) => change(CHANGES[key], { [key]: value }, gesture)}
                />
              </Row>
            )
          );
        })}
        <Row label={t('Alpha')}>
          <NumberField
            label={t('Alpha')}
            value={alpha}
            min={0}
            max={1}
            onCommit={(value) => change(msg('Change alpha'), { alpha: value })}
          />
        </Row>
        <Row label={t('Power')}>
          <NumberField
            label={t('Power')}
            value={material.power}
            min={0}
            onCommit={(power) => change(msg('Change power'), { power })}
          />
        </Row>
        {specularLevel !== undefined && (
          <Row label={t('Shine level')}>
            <NumberField
              label={t('Shine level')}
              value={specularLevel}
              min={0}
              onCommit={(value) => change(msg('Change shine level'), { specularLevel: value })}
            />
          </Row>
        )}
        {specularLevel !== undefined && texture && (
          <p className="hint">{t('In .ase, a texture takes the place of the diffuse and ambient colours.')}</p>
        )}
      </Section>
      {slots.map((slot) => (
        <TextureSlot key={slot} material={material} slot={slot} />
      ))}
    </>
  );
}

const sizeOf = ({ width, height }: ImageBitmap): string => `${width} × ${height}`;

function TextureSlot({ material, slot }: { readonly material: Material; readonly slot: string }): ReactElement {
  const path = mapIn(material, slot)?.path ?? '';
  const { texture, sphereMap } = splitSphereMap(path);
  const state = useTextures(({ byPath }) => byPath.get(texture ?? sphereMap ?? ''));
  const [title, field, choose, remove] =
    slot === 'diffuse'
      ? [t('Texture'), t('Texture path'), t('Choose texture'), t('Remove texture')]
      : [
          t('Map: {{slot}}', { slot }),
          t('Map: {{slot}} path', { slot }),
          t('Choose map: {{slot}}', { slot }),
          t('Remove map: {{slot}}', { slot }),
        ];
  const set = (value: string): void => edit(msg('Change texture'), (model) => setTexture(model, material.id, slot, value));
  return (
    <Section title={title}>
      <div className="cluster">
        <TextField label={field} placeholder={t('None')} value={path} onCommit={set} />
        <button
          type="button"
          className="button icon"
          aria-label={choose}
          title={t('Choose an image')}
          onClick={() => chooseTexture(material.id, slot)}
        >
          <FolderOpen size={15} />
        </button>
        <button
          type="button"
          className="button icon"
          aria-label={remove}
          title={t('Remove')}
          disabled={!path}
          onClick={() => set('')}
        >
          <X size={15} />
        </button>
      </div>
      {state?.status === 'ready' && (
        <div className="texture-preview">
          <Thumbnail path={texture ?? sphereMap} size={112} />
          <span className="muted">
            {state.alpha === 'opaque' ? sizeOf(state.bitmap) : t('{{size}}, with alpha', { size: sizeOf(state.bitmap) })}
          </span>
        </div>
      )}
      {state?.status === 'missing' && <p className="hint">{t('This file was not found.')}</p>}
      {state?.status === 'unreadable' && (
        <p className="hint">{t('This file cannot be read: {{reason}}', { reason: state.reason })}</p>
      )}
    </Section>
  );
}
